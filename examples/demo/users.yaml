# The sample users of the demo portal.
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: platform-team
spec:
  type: team
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: platform-admin
spec:
  memberOf: [platform-team]
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: shop-team
spec:
  type: team
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: shop-dev
spec:
  memberOf: [shop-team]
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: shop-viewers
spec:
  type: team
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: shop-viewer
spec:
  memberOf: [shop-viewers]
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: billing-team
spec:
  type: team
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: billing-dev
spec:
  memberOf: [billing-team]
