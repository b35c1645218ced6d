# One site has a BGP peer and an allocated link. The other sets `link` explicitly.
apiVersion: config-translator.dev/v1alpha1
kind: Node
metadata: {name: west}
spec: {zone: one, loopbackIP: 192.0.2.1}
---
apiVersion: config-translator.dev/v1alpha1
kind: Node
metadata: {name: east}
spec: {zone: two, loopbackIP: 192.0.2.2}
---
apiVersion: config-translator.dev/v1alpha1
kind: Pool
metadata: {name: vpn}
spec: {integers: 10-19}
---
apiVersion: config-translator.dev/v1alpha1
kind: Pool
metadata: {name: vpn-link}
spec: {prefixes: 198.51.100.0/24, length: 30}
---
apiVersion: config-translator.dev/v1alpha1
kind: L3VPN
metadata: {name: shop}
spec:
  sites:
    - {name: a, deviceName: west, interface: Gi0/0/0/1, vlan: 20, peerAS: 64600}
    - {name: b, deviceName: east, interface: Gi0/0/0/1, vlan: 20, link: 198.51.100.0/31}
