# The first tunnel is allocated a pseudowire id from the pool. The second claims the same VLAN and is rejected.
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
metadata: {name: pseudowire}
spec: {integers: 500-599}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: first}
spec:
  vlan: 10
  firstEndpoint: {deviceName: west, interface: Gi0/0/0/1}
  secondEndpoint: {deviceName: east, interface: Te0/0/0/2}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: second}
spec:
  vlan: "10"
  firstEndpoint: {deviceName: west, interface: GigabitEthernet0/0/0/1}
  secondEndpoint: {deviceName: east, interface: Te0/0/0/3}
