{{- if .Values.monitoring.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: berth
  namespace: {{ .Release.Namespace }}
  labels: {{ toJson .Values.monitoring.labels }}
spec: {{- .Files.Get "alerts.yaml" | nindent 2 }}
{{- if .Values.headless.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: berth-headless
  namespace: {{ .Release.Namespace }}
  labels: {{ toJson .Values.monitoring.labels }}
spec:
  selector:
    matchLabels: {{- include "berth.labels" . | nindent 6 }}
  podMetricsEndpoints:
    - port: metrics
{{- end }}
{{- end }}
