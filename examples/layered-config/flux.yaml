# Flux installs the chart with the values that Berth merged for app.yaml.
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: web
  namespace: shop-dev
spec:
  interval: 10m
  chart:
    spec:
      chart: hello
      version: 1.1.0
      sourceRef: { kind: HelmRepository, name: platform }
  # The Secret comes last, so that it wins.
  valuesFrom:
    - { kind: ConfigMap, name: web-chart-values, valuesKey: values }
    - { kind: Secret, name: web-chart-secrets, valuesKey: values }
