apiVersion: config-translator.dev/v1alpha1
kind: Node
metadata:
  name: edge03
spec:
  zone: zone1
  type: cisco-xrd
  loopbackIP: 10.10.10.12
  # A simulated router. For a real one, give its address and drop the other two lines.
  connectIP: 127.0.0.1
  port: 57403
  insecure: true
