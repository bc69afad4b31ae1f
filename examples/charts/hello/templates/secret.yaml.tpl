apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}-database
data:
  DATABASE_HOST: {{ .Values.database.host | b64enc | quote }}
  DATABASE_PASSWORD: {{ .Values.database.password | b64enc | quote }}
