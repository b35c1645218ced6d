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
spec: {integers: 500}
---
apiVersion: config-translator.dev/v1alpha1
kind: Pool
metadata: {name: broken}
spec: {integers: 20-10}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: a}
spec: {vlan: 100, pseudowire: 500, firstEndpoint: {deviceName: west, interface: Gi0/0/0/1}, secondEndpoint: {deviceName: east, interface: Gi0/0/0/1}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: same-vlan}
spec: {vlan: 100, pseudowire: 2, firstEndpoint: {deviceName: west, interface: Gi0/0/0/1}, secondEndpoint: {deviceName: east, interface: Gi0/0/0/1}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: same-id}
spec: {vlan: 3, pseudowire: 500, firstEndpoint: {deviceName: west, interface: Gi0/0/0/1}, secondEndpoint: {deviceName: east, interface: Gi0/0/0/1}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: exhausted}
spec: {vlan: 4, firstEndpoint: {deviceName: west, interface: Gi0/0/0/1}, secondEndpoint: {deviceName: east, interface: Gi0/0/0/1}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: high-vlan}
spec: {vlan: 5000, firstEndpoint: {deviceName: west, interface: Gi0/0/0/1}, secondEndpoint: {deviceName: east, interface: Gi0/0/0/1}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: no-vlan}
spec: {firstEndpoint: {deviceName: west, interface: Gi0/0/0/1}, secondEndpoint: {deviceName: east, interface: Gi0/0/0/1}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: typo}
spec: {vlna: 5, firstEndpoint: {deviceName: west, interface: Gi0/0/0/1}, secondEndpoint: {deviceName: east, interface: Gi0/0/0/1}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: unknown-node}
spec: {vlan: 6, pseudowire: 6, firstEndpoint: {deviceName: west, interface: Gi0/0/0/1}, secondEndpoint: {deviceName: north, interface: Gi0/0/0/1}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: twice}
spec: {vlan: 7, pseudowire: 7, firstEndpoint: {deviceName: west, interface: Gi0/0/0/1}, secondEndpoint: {deviceName: west, interface: Gi0/0/0/1}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: bad-port}
spec: {vlan: 8, pseudowire: 8, firstEndpoint: {deviceName: west, interface: Gi0/0/0/1.5}, secondEndpoint: {deviceName: east, interface: Gi0/0/0/1.5}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: unknown-dependency}
spec: {dependsOn: nothing, vlan: 9, pseudowire: 9, firstEndpoint: {deviceName: west, interface: Gi0/0/0/1}, secondEndpoint: {deviceName: east, interface: Gi0/0/0/1}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Link
metadata: {name: z-port}
spec: {bandwidth: 10, pseudowire: 10, firstEndpoint: {deviceName: west, interface: Gi0/0/0/7}, secondEndpoint: {deviceName: east, interface: Gi0/0/0/7}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunnel
metadata: {name: on-whole-port}
spec: {vlan: 11, pseudowire: 11, firstEndpoint: {deviceName: west, interface: Gi0/0/0/7}, secondEndpoint: {deviceName: east, interface: Gi0/0/0/7}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Link
metadata: {name: too-fast}
spec: {bandwidth: 2000, pseudowire: 12, firstEndpoint: {deviceName: west, interface: Gi0/0/0/8}, secondEndpoint: {deviceName: east, interface: Gi0/0/0/8}}
---
apiVersion: config-translator.dev/v1alpha1
kind: L3VPN
metadata: {name: no-pool}
spec: {sites: [{name: s, deviceName: west, interface: Gi0/0/0/2, vlan: 1}]}
---
apiVersion: config-translator.dev/v1alpha1
kind: L3VPN
metadata: {name: internal-peer}
spec: {id: 1, sites: [{name: s, deviceName: west, interface: Gi0/0/0/2, vlan: 2, link: 10.0.0.0/30, peerAS: 65000}]}
---
apiVersion: config-translator.dev/v1alpha1
kind: L3VPN
metadata: {name: same-site}
spec: {id: 2, sites: [{name: s, deviceName: west, interface: Gi0/0/0/2, vlan: 3, link: 10.0.0.4/30}, {name: t, deviceName: west, interface: Gi0/0/0/2, vlan: 3, link: 10.0.0.8/30}]}
---
apiVersion: config-translator.dev/v1alpha1
kind: L2Tunel
metadata: {name: unknown-kind}
spec: {}
---
apiVersion: config.sdcio.dev/v1alpha1
kind: Config
metadata: {name: c, labels: {config.sdcio.dev/targetName: west}}
spec:
  priority: 10
  config:
    - path: /interface-configurations/interface-configuration[active=act][interface-name=Loopback0]
      value: {description: x}
---
apiVersion: config.sdcio.dev/v1alpha1
kind: Config
metadata: {name: c, namespace: team, labels: {config.sdcio.dev/targetName: west}}
spec:
  priority: 10
  config:
    - path: /interface-configurations/interface-configuration[active=act][interface-name=Loopback0]
      value: {description: x}
---
apiVersion: config.sdcio.dev/v1alpha1
kind: Config
metadata: {name: unknown-leaf, labels: {config.sdcio.dev/targetName: west}}
spec:
  priority: 10
  config:
    - path: /interface-configurations/interface-configuration[active=act][interface-name=Loopback0]
      value: {descripton: x}
---
apiVersion: config.sdcio.dev/v1alpha1
kind: Config
metadata: {name: c, labels: {config.sdcio.dev/targetName: west}}
spec:
  priority: 10
  config:
    - path: /interface-configurations/interface-configuration[active=act][interface-name=Loopback0]
      value: {description: x}
---
kind: Nameless
