# Both endpoints are on one device. Expects a local cross-connect and one policer.
apiVersion: config-translator.dev/v1alpha1
kind: Node
metadata: {name: west}
spec: {zone: one, loopbackIP: 192.0.2.1}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Link
metadata: {name: local}
spec:
  bandwidth: 50
  pseudowire: 7
  firstEndpoint: {deviceName: west, interface: Gi0/0/0/1}
  secondEndpoint: {deviceName: west, interface: Gi0/0/0/2}
