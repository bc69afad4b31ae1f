{{- if .Values.migrate }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-migration
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: {{ printf "%s:%v" .Values.image.repository .Values.image.tag | quote }}
          args: [migrate]
          resources: {{ toJson .Values.resources }}
{{- end }}
