# Apply this once a Service berth-webhooks leads from port 443 to the port of
# berth.clusters.<name>.admission. The API server must trust the certificate:
# set each caBundle, or have cert-manager or OpenShift's service CA inject it.
# The SKIPJob CRD in crds.yaml calls the same Service, and needs the caBundle too.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: berth
webhooks:
  - name: paas.berth.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service:
        namespace: berth-system
        name: berth-webhooks
        path: /validate-cpet-belastingdienst-nl-v1alpha2-paas
    rules:
      - apiGroups: [cpet.belastingdienst.nl]
        apiVersions: [v1alpha2]
        resources: [paas]
        operations: [CREATE, UPDATE, DELETE]
  - name: paasns.berth.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service:
        namespace: berth-system
        name: berth-webhooks
        path: /validate-cpet-belastingdienst-nl-v1alpha2-paasns
    rules:
      - apiGroups: [cpet.belastingdienst.nl]
        apiVersions: [v1alpha2]
        resources: [paasns]
        operations: [CREATE, UPDATE, DELETE]
  - name: paasconfig.berth.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service:
        namespace: berth-system
        name: berth-webhooks
        path: /validate-cpet-belastingdienst-nl-v1alpha2-paasconfig
    rules:
      - apiGroups: [cpet.belastingdienst.nl]
        apiVersions: [v1alpha2]
        resources: [paasconfig]
        operations: [CREATE, UPDATE]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: berth
webhooks:
  - name: skipjob.berth.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    # The controller stores the same defaults, only later.
    failurePolicy: Ignore
    timeoutSeconds: 3
    clientConfig:
      service:
        namespace: berth-system
        name: berth-webhooks
        path: /mutate-skiperator-kartverket-no-v1beta1-skipjob
    rules:
      - apiGroups: [skiperator.kartverket.no]
        apiVersions: [v1beta1]
        resources: [skipjobs]
        operations: [CREATE, UPDATE]
