# Pools from which omitted service fields are allocated. Set the ranges to values that are unused in your network.
apiVersion: config-translator.dev/v1alpha1
kind: Pool
metadata:
  name: pseudowire
spec:
  integers: [1000000-9999999]
---
apiVersion: config-translator.dev/v1alpha1
kind: Pool
metadata:
  name: vpn
spec:
  integers: [1000-65535]
---
apiVersion: config-translator.dev/v1alpha1
kind: Pool
metadata:
  name: vpn-link
spec:
  prefixes: [100.64.0.0/10]
  length: 30
