# Three fully meshed devices, each with one client. edge03 is in a separate zone.
name: three-routers
mgmt:
  network: config-translator
  ipv4-subnet: 172.21.0.0/24
topology:
  kinds:
    cisco_xrd:
      image: ios-xr/xrd-control-plane:7.11.2
      startup-config: xrd.cfg
    linux:
      image: alpine:3
      cmd: sleep infinity
  nodes:
    edge01:
      kind: cisco_xrd
      mgmt-ipv4: 172.21.0.11
      env: {LOOPBACK: 10.10.10.10, PORT1: 10.0.12.1, PORT0: 10.0.13.1}
    edge02:
      kind: cisco_xrd
      mgmt-ipv4: 172.21.0.12
      env: {LOOPBACK: 10.10.10.11, PORT1: 10.0.12.2, PORT0: 10.0.23.1}
    edge03:
      kind: cisco_xrd
      mgmt-ipv4: 172.21.0.13
      env: {LOOPBACK: 10.10.10.12, PORT1: 10.0.23.2, PORT0: 10.0.13.2}
    client01: {kind: linux}
    client02: {kind: linux}
    client03: {kind: linux}
  links:
    - endpoints: ["edge01:Gi0-0-0-1", "edge02:Gi0-0-0-1"]
    - endpoints: ["edge01:Gi0-0-0-0", "edge03:Gi0-0-0-0"]
    - endpoints: ["edge02:Gi0-0-0-0", "edge03:Gi0-0-0-1"]
    - endpoints: ["edge01:Gi0-0-0-2", "client01:eth1"]
    - endpoints: ["edge02:Gi0-0-0-2", "client02:eth1"]
    - endpoints: ["edge03:Gi0-0-0-2", "client03:eth1"]
