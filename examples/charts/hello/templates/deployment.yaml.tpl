apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      app.kubernetes.io/instance: {{ .Release.Name | quote }}
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: {{ .Release.Name | quote }}
    spec:
      containers:
        - name: hello
          image: {{ printf "%s:%v" .Values.image.repository .Values.image.tag | quote }}
          resources: {{ toJson .Values.resources }}
          envFrom:
            - secretRef:
                name: {{ .Release.Name }}-database
          env:
            - name: GREETING
              value: {{ .Values.greeting | quote }}
            {{- range $name, $value := .Values.env }}
            - name: {{ $name | quote }}
              value: {{ $value | quote }}
            {{- end }}
