# client01 - edge01 - edge02 - client02
name: two-routers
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
      env: {LOOPBACK: 10.10.10.10, PORT1: 10.0.12.1}
    edge02:
      kind: cisco_xrd
      mgmt-ipv4: 172.21.0.12
      env: {LOOPBACK: 10.10.10.11, PORT1: 10.0.12.2}
    client01: {kind: linux}
    client02: {kind: linux}
  links:
    - endpoints: ["edge01:Gi0-0-0-1", "edge02:Gi0-0-0-1"]
    - endpoints: ["edge01:Gi0-0-0-2", "client01:eth1"]
    - endpoints: ["edge02:Gi0-0-0-2", "client02:eth1"]
