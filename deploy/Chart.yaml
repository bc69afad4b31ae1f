apiVersion: v2
name: berth
description: Berth's CRDs and roles, and optionally its controllers, webhooks and Argo CD generator
type: application
version: 0.2.0
appVersion: 0.2.0
