{{- range $key, $value := .Values.settings }}
{{- if or (regexMatch "(PASSWORD|PASSPHRASE|SECRET|TOKEN)$" $key) (regexMatch "^(?i:https?|socks5)://[^/]*@" (toString $value)) }}
{{- fail (printf "settings.%s is a secret; put it in the Secret %s instead" $key $.Values.secret) }}
{{- end }}
{{- if has $key (list "LISTEN" "ZONES" "RECONCILE" "SECRETS_NAMESPACE") }}
{{- fail (printf "settings.%s is set by the chart, from its other values" $key) }}
{{- end }}
{{- end }}
{{- range (include "config-translator.workloads" . | fromJson).all }}
{{- $name := printf "%s-%s" (include "config-translator.name" $) .component }}
{{- $env := dict
      "KUBERNETES" "true"
      "LISTEN" "0.0.0.0:8080"
      "CACHE_DIR" "/cache"
      "LOG_FORMAT" "json"
      "JAVA_OPTS" "-XX:MaxRAMPercentage=60"
      "SECRETS_NAMESPACE" $.Values.routerSecrets.namespace
      "ZONES" (join "," .zones)
      "OUT_REPO_PATH" (include "config-translator.url" (dict "key" "deviceConfigs" "url" $.Values.deviceConfigs.url))
      "OUT_BRANCH" $.Values.deviceConfigs.branch }}
{{- if eq .component "translator" }}
{{- $_ := set $env "IN_REPO_PATH" (include "config-translator.url" (dict "key" "services" "url" $.Values.services.url)) }}
{{- $_ = set $env "IN_BRANCH" $.Values.services.branch }}
{{- end }}
{{- range $key, $value := $.Values.settings }}
{{- $_ := set $env $key (ternary $value (toJson $value) (kindIs "string" $value)) }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "config-translator.labels" $ | nindent 4 }}
spec:
  replicas: {{ .replicas }}
  selector:
    matchLabels:
      {{- include "config-translator.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ .component }}
  template:
    metadata:
      labels:
        {{- include "config-translator.labels" $ | nindent 8 }}
        app.kubernetes.io/component: {{ .component }}
      {{- with $.Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      serviceAccountName: {{ $name }}
      enableServiceLinks: false
      # Covers the preStop delay, the 20 s shutdown timeout for the current run, and releasing the Leases.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- with .nodeSelector | default $.Values.nodeSelector }}
      nodeSelector: {{ toJson . }}
      {{- end }}
      {{- with $.Values.tolerations }}
      tolerations: {{ toJson . }}
      {{- end }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "config-translator.selector" $ | nindent 14 }}
              app.kubernetes.io/component: {{ .component }}
      containers:
        - name: config-translator
          image: {{ printf "%s:%s" $.Values.image.repository ($.Values.image.tag | default $.Chart.AppVersion) | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args: {{ toJson .args }}
          envFrom:
            - secretRef:
                name: {{ $.Values.secret | quote }}
          env:
            {{- range $key, $value := $env }}
            {{- if $value }}
            - name: {{ quote $key }}
              value: {{ replace "$" "$$" $value | quote }}
            {{- end }}
            {{- end }}
          ports:
            - name: http
              containerPort: 8080
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Webhook requests still arrive until the terminating pod is removed from the Service's endpoints.
            preStop:
              exec:
                command: [sleep, "5"]
          resources: {{ toJson $.Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: cache, mountPath: /cache}
            - {name: tmp, mountPath: /tmp}
            {{- range $.Values.extraVolumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - name: cache
          emptyDir:
            sizeLimit: {{ $.Values.cacheSize }}
        - name: tmp
          emptyDir:
            sizeLimit: 256Mi
        {{- range $.Values.extraVolumes }}
        - {{ toJson . }}
        {{- end }}
{{- if gt (int .replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "config-translator.labels" $ | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "config-translator.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ .component }}
{{- end }}
{{- end }}
