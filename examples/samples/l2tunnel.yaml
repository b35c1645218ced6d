apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata:
  name: acme-hq
spec:
  description: ACME head office to data centre
  vlan: 200
  pseudowire: 120
  firstEndpoint:
    deviceName: edge01
    interface: GigabitEthernet0/0/0/2
  secondEndpoint:
    deviceName: edge02
    interface: GigabitEthernet0/0/0/2
