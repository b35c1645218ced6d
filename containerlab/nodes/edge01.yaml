apiVersion: config-translator.dev/v1alpha1
kind: Node
metadata:
  name: edge01
spec:
  zone: zone0
  type: cisco-xrd
  loopbackIP: 10.10.10.10
  connectIP: 172.21.0.11
  port: 57400
  insecure: true
