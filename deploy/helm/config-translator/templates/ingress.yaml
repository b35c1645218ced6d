{{- with .Values.ingress }}
{{- if .enabled }}
{{- /* The Ingress never exposes /metrics or the probe endpoints, which are unauthenticated. */}}
{{- $paths := ternary (dict "/webhook" "Exact") dict (eq $.Values.translator.mode "webhook") }}
{{- if .view }}
{{- $paths = merge $paths (dict "/" "Exact" "/api" "Prefix" "/view" "Prefix") }}
{{- end }}
{{- if not $paths }}
{{- fail "the Ingress would have no paths; set translator.mode to webhook, or ingress.view to true" }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ include "config-translator.name" $ }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "config-translator.labels" $ | nindent 4 }}
  {{- with .annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls:
    - hosts: [{{ required "ingress.host is required" .host | quote }}]
      {{- with .tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          {{- range $path, $type := $paths }}
          - path: {{ $path }}
            pathType: {{ $type }}
            backend:
              service:
                name: {{ include "config-translator.name" $ }}
                port: {name: http}
          {{- end }}
{{- end }}
{{- end }}
