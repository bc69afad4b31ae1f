{{/* The objects of one of the chart's plain manifests, as JSON under "items". Takes the root and a path. */}}
{{- define "berth.objectsIn" -}}
{{- $items := list -}}
{{- range splitList "\n---\n" ((first .).Files.Get (last .)) -}}
{{- with fromYaml . }}{{ $items = append $items . }}{{ end -}}
{{- end -}}
{{- toJson (dict "items" $items) -}}
{{- end -}}

{{- define "berth.labels" -}}
app.kubernetes.io/name: berth-headless
{{- end -}}

{{/* Sets .certificate, once for all templates. An upgrade keeps the one in the cluster. */}}
{{- define "berth.ensureCertificate" -}}
{{- if not .certificate -}}
{{- $host := printf "berth-webhooks.%s.svc" .Release.Namespace -}}
{{- with .Values.webhooks.url }}{{ $host = (urlParse .).hostname }}{{ end -}}
{{- $secret := lookup "v1" "Secret" .Release.Namespace "berth-webhooks" -}}
{{- $data := $secret.data -}}
{{- if ne (dig "metadata" "annotations" "berth.dev/host" "" $secret) $host -}}
{{- $ca := genCA "berth-webhooks" 3650 -}}
{{- $addresses := ternary (list $host) list (regexMatch "^[0-9.]+$|:" $host) -}}
{{- $pair := genSignedCert $host $addresses (list $host) 3650 $ca -}}
{{- $data = dict "ca.crt" (b64enc $ca.Cert) "tls.crt" (b64enc $pair.Cert) "tls.key" (b64enc $pair.Key) -}}
{{- end -}}
{{- $_ := set . "certificate" (dict "host" $host "data" $data) -}}
{{- end -}}
{{- end -}}

{{/* Points a clientConfig at this release, and has it trust the certificate. Takes the root, the object and the clientConfig. */}}
{{- define "berth.connect" -}}
{{- $root := index . 0 }}{{ $metadata := (index . 1).metadata }}{{ $client := index . 2 -}}
{{- $_ := set $client.service "namespace" $root.Release.Namespace -}}
{{- with $root.Values.webhooks.url -}}
{{- $_ = set $client "url" (print . $client.service.path) -}}
{{- $_ = unset $client "service" -}}
{{- end -}}
{{- $annotations := dict -}}
{{- if eq $root.Values.webhooks.certificate "helm" -}}
{{- include "berth.ensureCertificate" $root -}}
{{- $_ = set $client "caBundle" (get $root.certificate.data "ca.crt") -}}
{{- else if eq $root.Values.webhooks.certificate "cert-manager" -}}
{{- $annotations = dict "cert-manager.io/inject-ca-from" (print $root.Release.Namespace "/berth-webhooks") -}}
{{- else -}}
{{- $annotations = dict "service.beta.openshift.io/inject-cabundle" "true" -}}
{{- end -}}
{{- $_ = merge $metadata (dict "annotations" $annotations) -}}
{{- end -}}
