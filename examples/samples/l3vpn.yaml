apiVersion: config-translator.dev/v1alpha1
kind: L3VPN
metadata:
  name: umbrella
spec:
  description: Umbrella's offices
  sites:
    - name: head-office
      deviceName: edge01
      interface: GigabitEthernet0/0/0/3
      vlan: 300
      peerAS: 65101
    - name: branch
      deviceName: edge03
      interface: GigabitEthernet0/0/0/3
      vlan: 300
