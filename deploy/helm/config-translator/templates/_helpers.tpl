{{/* The resource name prefix, limited to 35 characters to allow for the longest suffix. */}}
{{- define "config-translator.name" -}}
{{- $name := ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) (contains .Chart.Name .Release.Name) -}}
{{- if gt (len $name) 35 -}}
{{- printf "%s-%s" (trunc 28 $name | trimSuffix "-") (sha256sum $name | trunc 6) -}}
{{- else -}}
{{- $name -}}
{{- end -}}
{{- end -}}

{{- define "config-translator.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "config-translator.labels" -}}
{{ include "config-translator.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{/* Returns a JSON object whose key "all" lists one workload per Deployment. */}}
{{- define "config-translator.workloads" -}}
{{- $workloads := list -}}
{{- with .Values.translator -}}
{{- if ne .mode "none" -}}
{{- $command := ternary "server" "polling" (eq .mode "webhook") -}}
{{- $args := ternary (list $command "--reconcile") (list $command) .reconcile -}}
{{- $workloads = append $workloads (dict "component" "translator" "args" $args "replicas" .replicas "zones" .zones "reconciles" .reconcile) -}}
{{- end -}}
{{- end -}}
{{- range .Values.reconcilers -}}
{{- $reconcilerFields := dict "component" (printf "reconciler-%s" .name) "args" (list "reconcile" "--watch") "reconciles" true -}}
{{- $workloads = append $workloads (mergeOverwrite (dict "replicas" 2) . $reconcilerFields) -}}
{{- end -}}
{{- if not $workloads -}}
{{- fail "translator.mode is none and there are no reconcilers, so the chart would create no Deployment" -}}
{{- end -}}
{{- range $index, $workload := $workloads -}}
{{- range $otherWorkload := slice $workloads 0 $index -}}
{{- if eq $workload.component $otherWorkload.component -}}
{{- fail (printf "duplicate component %s; give each reconciler a unique name" $workload.component) -}}
{{- end -}}
{{- /* Shards are balanced only among replicas with identical zone lists. */ -}}
{{- $zones := $workload.zones | default list | uniq | sortAlpha -}}
{{- $otherZones := $otherWorkload.zones | default list | uniq | sortAlpha -}}
{{- $combinedZones := concat $zones $otherZones -}}
{{- $overlap := or (not $zones) (not $otherZones) (lt (len (uniq $combinedZones)) (len $combinedZones)) -}}
{{- if and $workload.reconciles $otherWorkload.reconciles $overlap (ne (join "," $zones) (join "," $otherZones)) -}}
{{- fail (printf "the zones of %s and %s overlap; assign disjoint zones, or set translator.reconcile to false" $otherWorkload.component $workload.component) -}}
{{- end -}}
{{- end -}}
{{- end -}}
{{- toJson (dict "all" $workloads) -}}
{{- end -}}

{{/* Returns .url. Rejects a URL with credentials, which anyone with read access to the Deployment could see. */}}
{{- define "config-translator.url" -}}
{{- $url := required (printf "%s.url is required" .key) .url -}}
{{- if regexMatch "^(?i:https?)://[^/]*@" $url -}}
{{- fail (printf "%s.url contains credentials; put GIT_USERNAME and GIT_PASSWORD in the Secret instead" .key) -}}
{{- end -}}
{{- $url -}}
{{- end -}}
