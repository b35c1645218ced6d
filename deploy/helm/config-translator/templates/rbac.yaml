{{- $name := include "config-translator.name" . }}
{{- $secretsNamespace := .Values.routerSecrets.namespace | default .Release.Namespace }}
{{- $serviceAccounts := list }}
{{- $roles := list }}
{{- range (include "config-translator.workloads" . | fromJson).all }}
{{- $account := dict "kind" "ServiceAccount" "name" (printf "%s-%s" $name .component) "namespace" $.Release.Namespace }}
{{- $serviceAccounts = append $serviceAccounts $account }}
{{- if .reconciles }}
{{- $secretNames := append (.secrets | default $.Values.routerSecrets.names) "config-secrets" | uniq }}
{{- if and (eq $secretsNamespace $.Release.Namespace) (has $.Values.secret $secretNames) }}
{{- fail (printf "%s contains the Git credentials, so it cannot also be in routerSecrets.names" $.Values.secret) }}
{{- end }}
{{- $rule := dict "apiGroups" (list "") "resources" (list "secrets") "resourceNames" $secretNames "verbs" (list "get") }}
{{- $roleName := printf "%s-%s-secrets" $.Release.Namespace $account.name }}
{{- $roles = append $roles (dict "name" $roleName "namespace" $secretsNamespace "rule" $rule "subjects" (list $account)) }}
{{- end }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $account.name }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "config-translator.labels" $ | nindent 4 }}
{{- end }}
{{- $leaseRule := dict
      "apiGroups" (list "coordination.k8s.io")
      "resources" (list "leases")
      "verbs" (list "list" "watch" "create" "update" "delete") }}
{{- range append $roles (dict "name" (printf "%s-leases" $name) "namespace" .Release.Namespace "rule" $leaseRule "subjects" $serviceAccounts) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ .name }}
  namespace: {{ .namespace | quote }}
  labels:
    {{- include "config-translator.labels" $ | nindent 4 }}
rules:
  {{- toYaml (list .rule) | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ .name }}
  namespace: {{ .namespace | quote }}
  labels:
    {{- include "config-translator.labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ .name }}
subjects:
  {{- toYaml .subjects | nindent 2 }}
{{- end }}
