{{- if .Values.headless.enabled }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: berth-headless
  namespace: {{ .Release.Namespace }}
spec:
  replicas: {{ .Values.headless.replicas }}
  selector:
    matchLabels: {{- include "berth.labels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "berth.labels" . | nindent 8 }}
      annotations:
        berth.dev/config-hash: {{ include (print .Template.BasePath "/headless-config.yaml") . | sha256sum }}
    spec:
      serviceAccountName: berth-headless
      {{- with .Values.headless.priorityClassName | default (ternary "berth-critical" "" .Values.crds.install) }}
      priorityClassName: {{ quote . }}
      {{- end }}
      imagePullSecrets: {{ toJson .Values.headless.imagePullSecrets }}
      nodeSelector: {{ toJson .Values.headless.nodeSelector }}
      tolerations: {{ toJson .Values.headless.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "berth.labels" . | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: berth
          image: {{ quote .Values.headless.image }}
          args: [--config, /etc/berth/config/app-config.yaml]
          env:
            {{- with .Values.headless.heapPercent }}
            - name: NODE_OPTIONS
              value: --max-old-space-size-percentage={{ . }}
            {{- end }}
            - name: OTEL_EXPORTER_PROMETHEUS_HOST
              valueFrom:
                fieldRef: { fieldPath: status.podIP }
            {{- if .Values.generator.enabled }}
            - name: ARGOCD_GENERATOR_TOKEN
              valueFrom:
                secretKeyRef: { name: {{ quote .Values.generator.tokenSecret }}, key: token }
            {{- end }}
          ports:
            - { name: health, containerPort: 7007 }
            - { name: generator, containerPort: 4355 }
            - { name: webhooks, containerPort: 9443 }
            - { name: metrics, containerPort: 9464 }
          readinessProbe:
            httpGet: { path: /.backstage/health/v1/readiness, port: health }
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /.backstage/health/v1/liveness, port: health }
            failureThreshold: 6
            timeoutSeconds: 5
          lifecycle:
            # The Services need a moment to stop sending requests here.
            preStop:
              exec: { command: [sleep, '5'] }
          resources: {{ toJson .Values.headless.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /etc/berth/config }
            - { name: tmp, mountPath: /tmp }
            {{- if .Values.webhooks.enabled }}
            - { name: tls, mountPath: /etc/berth/tls }
            {{- end }}
      volumes:
        - { name: config, configMap: { name: berth-headless } }
        - { name: tmp, emptyDir: {} }
        {{- if .Values.webhooks.enabled }}
        - { name: tls, secret: { secretName: berth-webhooks } }
        {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: berth-headless
  namespace: {{ .Release.Namespace }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "berth.labels" . | nindent 6 }}
{{- range $name, $port := dict "webhooks" 443 "generator" 4355 }}
{{- if (get $.Values $name).enabled }}
---
apiVersion: v1
kind: Service
metadata:
  name: berth-{{ $name }}
  namespace: {{ $.Release.Namespace }}
  {{- if and (eq $name "webhooks") (eq $.Values.webhooks.certificate "openshift") }}
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: berth-webhooks
  {{- end }}
spec:
  selector: {{- include "berth.labels" $ | nindent 4 }}
  ports:
    - { name: {{ $name }}, port: {{ $port }}, targetPort: {{ $name }} }
{{- end }}
{{- end }}
{{- end }}
