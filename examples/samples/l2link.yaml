apiVersion: config-translator.dev/v1alpha1
kind: L2Link
metadata:
  name: initech-backup
spec:
  description: Initech office to its backup site
  bandwidth: 100 # Mbit/s
  firstEndpoint:
    deviceName: edge01
    interface: GigabitEthernet0/0/0/1
  secondEndpoint:
    deviceName: edge03
    interface: GigabitEthernet0/0/0/1
