{{- if .Values.crds.install }}
{{- range $object := (include "berth.objectsIn" (list $ "crds.yaml") | fromJson).items }}
{{- /* Deleting a CRD would delete every project and application with it. */}}
{{- $_ := merge .metadata (dict "annotations" (dict "helm.sh/resource-policy" "keep" "argocd.argoproj.io/sync-options" "Prune=false,Delete=false")) }}
{{- with dig "spec" "conversion" "webhook" "clientConfig" nil . }}
{{- if $.Values.webhooks.enabled }}{{ include "berth.connect" (list $ $object .) }}{{ end }}
{{- end }}
---
{{ toYaml . }}
{{- end }}
{{- end }}
