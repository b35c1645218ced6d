apiVersion: config-translator.dev/v1alpha1
kind: Node
metadata:
  name: edge02
spec:
  zone: zone0
  type: cisco-xrd
  loopbackIP: 10.10.10.11
  # A simulated device. For a real device, set connectIP to its address and remove the two fields after it.
  connectIP: 127.0.0.1
  port: 57402
  insecure: true
