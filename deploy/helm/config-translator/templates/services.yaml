# Exposes the webhook and the web view.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "config-translator.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "config-translator.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "config-translator.selector" . | nindent 4 }}
    {{- if ne .Values.translator.mode "none" }}
    app.kubernetes.io/component: translator
    {{- end }}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
# Exposes the metrics of all pods, including unready ones, so that alerts cover a pod that never becomes ready.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "config-translator.name" . }}-metrics
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "config-translator.labels" . | nindent 4 }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- include "config-translator.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
