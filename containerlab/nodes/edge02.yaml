apiVersion: config-translator.dev/v1alpha1
kind: Node
metadata:
  name: edge02
spec:
  zone: zone0
  type: cisco-xrd
  loopbackIP: 10.10.10.11
  connectIP: 172.21.0.12
  port: 57400
  insecure: true
