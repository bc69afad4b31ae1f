{{- /* Each role of rbac.yaml names the switches that need it. This maps those that are on to who gets the role. */}}
{{- $worker := ternary "berth-headless" "berth" .Values.headless.enabled }}
{{- $accountFor := dict "read" "berth" }}
{{- if .Values.selfService.enabled }}{{ $_ := set $accountFor "selfService" "berth" }}{{ end }}
{{- if (.Values.logsAndEvents | default dict).enabled }}{{ $_ := set $accountFor "logsAndEvents" "berth" }}{{ end }}
{{- $listed := .Values.selfService.impersonate }}
{{- $actsAs := dict "users" ($listed.users | default (list "berth:portal-user")) "groups" $listed.groups }}
{{- range list "generator" "webhooks" "helmInstaller" "standardRouting" "secretRestarts" }}
{{- if (get $.Values . | default dict).enabled }}{{ $_ := set $accountFor . $worker }}{{ end }}
{{- end }}
{{- $forCharts := .Values.helmInstaller.clusterRole }}
{{- $bindable := dict "berth-paas-controller" .Values.paas.bindableRoles "berth-helm-installer" (ternary (list "admin" "edit") (list $forCharts) (eq $forCharts "admin")) }}
{{- $roles := .Files.Get "rbac.yaml" }}
{{- $baseline := .Values.controllers.applications | default (dict "mode" "disabled") }}
{{- range $name, $controller := merge (deepCopy .Values.controllers) (dict "baseline" $baseline) }}
{{- if not (regexMatch (printf "needed-for:.* controllers\\.%s\\b" (regexQuoteMeta $name)) $roles) }}
{{- fail (printf "controllers.%s: Berth has no such controller; docs/configuration.md lists them" $name) }}
{{- end }}
{{- if ne $controller.mode "disabled" }}
{{- $_ := merge $accountFor (dict "controllers" $worker (print "controllers." $name) $worker) }}
{{- end }}
{{- end }}

{{- range list "berth" $worker | uniq }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ . }}
  namespace: {{ $.Release.Namespace }}
{{- end }}

{{- if (.Values.portalToken | default dict).enabled }}
---
apiVersion: v1
kind: Secret
metadata:
  name: berth-token
  namespace: {{ .Release.Namespace }}
  annotations:
    kubernetes.io/service-account.name: berth
type: kubernetes.io/service-account-token
{{- end }}

{{- range $role := (include "berth.objectsIn" (list $ "rbac.yaml") | fromJson).items }}
{{- if has $role.kind (list "Role" "ClusterRole") }}
{{- $subjects := list }}
{{- range splitList " " (required (print $role.metadata.name " lacks berth.dev/needed-for") (dig "annotations" "berth.dev/needed-for" "" $role.metadata)) }}
{{- with get $accountFor . }}
{{- $subjects = append $subjects (dict "kind" "ServiceAccount" "name" . "namespace" $.Release.Namespace) | uniq }}
{{- end }}
{{- end }}
{{- if $subjects }}

{{- if eq $role.kind "Role" }}
{{- $namespace := ternary $.Values.paas.keysNamespace "" (eq $role.metadata.name "berth-paas-keys") }}
{{- $_ := set $role.metadata "namespace" ($namespace | default $.Release.Namespace) }}
{{- end }}
{{- $rules := list }}
{{- range $rule := $role.rules }}
{{- if and (has "users" .resources) (has "impersonate" .verbs) }}
{{- /* The names stay beside `anyone`, since Berth reads from them how the cluster spells each. */}}
{{- if $listed.anyone }}{{ $rules = append $rules $rule }}{{ end }}
{{- range $resource := .resources }}
{{- /* A rule with an empty list of names would allow all of them. */}}
{{- with get $actsAs $resource }}
{{- $rules = append $rules (merge (dict "resources" (list $resource) "resourceNames" .) $rule) }}
{{- end }}
{{- end }}
{{- else if and (has "bind" .verbs) (hasKey $bindable $role.metadata.name) }}
{{- $rules = append $rules (set $rule "resourceNames" (get $bindable $role.metadata.name)) }}
{{- else }}
{{- $rules = append $rules $rule }}
{{- end }}
{{- end }}
{{- /* The cluster writes the rules of an aggregated role. */}}
{{- if not $role.aggregationRule }}{{ $_ := set $role "rules" $rules }}{{ end }}
---
{{ toYaml $role }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $role.kind }}Binding
metadata: {{ pick $role.metadata "name" "namespace" | toJson }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $role.kind }}
  name: {{ $role.metadata.name }}
subjects: {{ toJson $subjects }}
{{- end }}
{{- end }}
{{- end }}
