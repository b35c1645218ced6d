{{- if .Values.alerts.enabled }}
{{- if not .Values.serviceMonitor.enabled }}
{{- fail "alerts.enabled requires serviceMonitor.enabled" }}
{{- end }}
{{- $labelMatchers := printf "namespace=%q,job=\"%s-metrics\"" .Release.Namespace (include "config-translator.name" .) }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "config-translator.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (include "config-translator.labels" . | fromYaml) .Values.alerts.labels | toYaml | nindent 4 }}
spec:
  groups:
    - name: config-translator
      rules:
        {{- range (include "config-translator.workloads" . | fromJson).all }}
        {{- if .replicas }}
        - alert: ConfigTranslatorAbsent
          expr: absent(up{ {{- $labelMatchers -}} ,pod=~"{{ include "config-translator.name" $ }}-{{ .component }}-[^-]+-[^-]+"} == 1)
          for: 5m
          labels: {severity: critical, component: {{ .component }}}
          annotations: {summary: No replica of a Deployment responds to scrapes.}
        {{- end }}
        {{- end }}
        - alert: ConfigTranslatorFailing
          # Counts all failures, not consecutive ones: runs succeed again once a failing replica releases its Leases.
          expr: increase(config_translator_runs_seconds_count{ {{- $labelMatchers -}} ,outcome="failure"}[20m]) > 3
          for: 5m
          labels: {severity: warning}
          annotations: {summary: A job fails repeatedly; see the pod's log.}
        - alert: ConfigTranslatorStale
          expr: time() - config_translator_last_success_timestamp_seconds{ {{- $labelMatchers -}} } > 900
          for: 15m
          labels: {severity: warning}
          annotations: {summary: A job has had no successful run for over 15 minutes.}
        - alert: ConfigTranslatorLeaseVacant
          expr: max by (role) (config_translator_vacant_leases{ {{- $labelMatchers -}} }) > 0
          for: 5m
          labels: {severity: critical}
          annotations: {summary: No replica holds the Lease of a zone or of the translator.}
        - alert: ConfigTranslatorRemovalsHeld
          expr: >-
            max(config_translator_held_services{ {{- $labelMatchers -}} }) > 0
            or max(config_translator_routers{ {{- $labelMatchers -}} ,state="held"}) > 0
          labels: {severity: warning}
          annotations: {summary: The mass-delete guard blocks removals; see config-translator status.}
        - alert: ConfigTranslatorRolloutHalted
          expr: max(config_translator_halted_rollouts{ {{- $labelMatchers -}} }) > 0
          labels: {severity: critical}
          annotations: {summary: A rollout has halted; see config-translator rollout.}
        - alert: ConfigTranslatorBadInput
          expr: max by (code) (config_translator_problems{ {{- $labelMatchers -}} ,code!="held"}) > 0
          for: 15m
          labels: {severity: warning}
          annotations: {summary: The services repository has errors; see config-translator status.}
        - alert: ConfigTranslatorRoutersInTrouble
          expr: max by (state) (config_translator_routers{ {{- $labelMatchers -}} ,state=~"unreachable|failed|conflict|drifted"}) > 0
          for: 10m
          labels: {severity: warning}
          annotations: {summary: Routers are not in their desired state; see config-translator status.}
        - alert: ConfigTranslatorServicesDown
          expr: max by (health) (config_translator_service_health{ {{- $labelMatchers -}} ,health=~"down|degraded"}) > 0
          for: 10m
          labels: {severity: warning}
          annotations: {summary: Services are applied but not up; see config-translator status.}
{{- end }}
