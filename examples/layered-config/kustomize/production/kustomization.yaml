resources:
  - ../base
transformers:
  - values.yaml
