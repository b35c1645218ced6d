one/service/west/service-first-west.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: service-first-west
    namespace: default
    labels:
      config-translator.dev/kind: service
      config-translator.dev/targetDevice: west
      config.sdcio.dev/targetName: west
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/exclusive: "interface-configuration, p2p-xconnect"
      config-translator.dev/health: "{\"/Cisco-IOS-XR-l2vpn-oper:l2vpnv2/active/xconnects/xconnect[group-name=svcGroup][xconnect-name=500]/state\":\"l2vpn-xc-state-up\"}"
      config-translator.dev/service: L2Tunnel.config-translator.dev/default/first
  spec:
    priority: 20
    config:
    - path: /Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration[active=act][interface-name=GigabitEthernet0/0/0/1.10]
      value:
        interface-mode-non-physical: l2-transport
        ethernet-service:
          encapsulation:
            outer-tag-type: match-dot1q
            outer-range1-low: 10
          rewrite:
            rewrite-type: pop1
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/enable
      value: [null]
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/database/xconnect-groups/xconnect-group[name=svcGroup]/p2p-xconnects/p2p-xconnect[name=500]
      value:
        attachment-circuits:
          attachment-circuit:
          - name: GigabitEthernet0/0/0/1.10
            enable: [null]
        pseudowire-neighbor-pseudowire-ids:
          pseudowire-neighbor-pseudowire-id:
          - neighbor: "192.0.2.2"
            pseudowire-id: 500
            class: CW
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/database/pseudowire-classes/pseudowire-class[name=CW]
      value:
        enable: [null]
        mpls-encapsulation:
          enable: [null]
          control-word: enable
two/service/east/service-first-east.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: service-first-east
    namespace: default
    labels:
      config-translator.dev/kind: service
      config-translator.dev/targetDevice: east
      config.sdcio.dev/targetName: east
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/exclusive: "interface-configuration, p2p-xconnect"
      config-translator.dev/health: "{\"/Cisco-IOS-XR-l2vpn-oper:l2vpnv2/active/xconnects/xconnect[group-name=svcGroup][xconnect-name=500]/state\":\"l2vpn-xc-state-up\"}"
      config-translator.dev/service: L2Tunnel.config-translator.dev/default/first
  spec:
    priority: 20
    config:
    - path: /Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration[active=act][interface-name=TenGigE0/0/0/2.10]
      value:
        interface-mode-non-physical: l2-transport
        ethernet-service:
          encapsulation:
            outer-tag-type: match-dot1q
            outer-range1-low: 10
          rewrite:
            rewrite-type: pop1
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/enable
      value: [null]
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/database/xconnect-groups/xconnect-group[name=svcGroup]/p2p-xconnects/p2p-xconnect[name=500]
      value:
        attachment-circuits:
          attachment-circuit:
          - name: TenGigE0/0/0/2.10
            enable: [null]
        pseudowire-neighbor-pseudowire-ids:
          pseudowire-neighbor-pseudowire-id:
          - neighbor: "192.0.2.1"
            pseudowire-id: 500
            class: CW
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/database/pseudowire-classes/pseudowire-class[name=CW]
      value:
        enable: [null]
        mpls-encapsulation:
          enable: [null]
          control-word: enable
errors:
- resource: L2Tunnel second
  reason: claim_conflict
  relatedKeys:
  - "10"
  - GigabitEthernet0/0/0/1
  - west
  - L2Tunnel first
  message: "L2Tunnel second: VLAN 10 on port GigabitEthernet0/0/0/1 of west is held by L2Tunnel first"
