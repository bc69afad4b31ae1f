# What scripts/start and scripts/test install into .tools when it is not on PATH.
name: berth
channels:
  - conda-forge
dependencies:
  - nodejs=24.16.0
  - yarn=4.13.0
  - etcd=3.4.16
  - kubernetes-server=1.34.3
  - kubernetes-client=1.34.3
  - kubernetes-helm=4.2.0
  - kustomize=5.8.1
  - postgresql=18.6
  - prometheus=2.34.0
  - gitea=1.25.5
  # For the real node.
  - kubernetes-node=1.34.3
  - coredns=1.8.4
  - traefik=3.7.1
  - oras=1.2.3
  - micromamba=2.9.0
