apiVersion: config-translator.dev/v1alpha1
kind: Node
metadata:
  name: edge03
spec:
  zone: zone1
  type: cisco-xrd
  loopbackIP: 10.10.10.12
  connectIP: 172.21.0.13
  port: 57400
  insecure: true
