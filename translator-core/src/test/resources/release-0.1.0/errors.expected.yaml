one/service/west/c.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: c
    labels:
      config.sdcio.dev/targetName: west
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/service: Config.config.sdcio.dev/default/c
  spec:
    priority: 10
    config:
    - path: /interface-configurations/interface-configuration[active=act][interface-name=Loopback0]
      value:
        description: x
one/service/west/link-z-port-west.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: link-z-port-west
    namespace: default
    labels:
      config-translator.dev/kind: service
      config-translator.dev/targetDevice: west
      config.sdcio.dev/targetName: west
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/exclusive: "interface-configuration, p2p-xconnect, service"
      config-translator.dev/health: "{\"/Cisco-IOS-XR-l2vpn-oper:l2vpnv2/active/xconnects/xconnect[group-name=svcGroup][xconnect-name=10]/state\":\"l2vpn-xc-state-up\"}"
      config-translator.dev/service: L2Link.config-translator.dev/default/z-port
  spec:
    priority: 20
    config:
    - path: /Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration[active=act][interface-name=GigabitEthernet0/0/0/7.0]
      value:
        interface-mode-non-physical: l2-transport
        ethernet-service:
          encapsulation:
            outer-tag-type: match-untagged
        Cisco-IOS-XR-qos-ma-cfg:qos:
          input:
            service-policy:
            - service-policy-name: BW_10M
        ethernet-features:
          cfm:
            domains:
              domain:
              - domain: GEAMEFPTR-PDI
                mep:
                  mep-properties:
                    service: z-port
                    mep-id: 3400
                  sla-profile-target-mep-ids:
                    sla-profile-target-mep-id:
                    - profile: DMM_7
                      target-mep-id: 3401
                    - profile: SLM_7
                      target-mep-id: 3401
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/enable
      value: [null]
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/database/xconnect-groups/xconnect-group[name=svcGroup]/p2p-xconnects/p2p-xconnect[name=10]
      value:
        attachment-circuits:
          attachment-circuit:
          - name: GigabitEthernet0/0/0/7.0
            enable: [null]
        pseudowire-neighbor-pseudowire-ids:
          pseudowire-neighbor-pseudowire-id:
          - neighbor: "192.0.2.2"
            pseudowire-id: 10
            class: CW
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/database/pseudowire-classes/pseudowire-class[name=CW]
      value:
        enable: [null]
        mpls-encapsulation:
          enable: [null]
          control-word: enable
    - path: /Cisco-IOS-XR-l2-eth-infra-cfg:ethernet-features/cfm/domains/domain[domain=GEAMEFPTR-PDI]
      value:
        domain-properties:
          level: 4
        services:
          service:
          - service: z-port
            service-properties:
              service-type: p2p-cross-connect
              group-name: svcGroup
              switching-name: "10"
            continuity-check-interval:
              ccm-interval: "1s"
            cross-check:
              cross-check-meps:
                cross-check-mep:
                - mep-id: 3401
    - path: /Cisco-IOS-XR-infra-sla-cfg:sla/protocols/ethernet/profiles/profile[profile-name=DMM_7]
      value:
        packet-type: cfm-delay-measurement
        probe:
          send:
            send-type: packet
            packet-interval: 1
            packet-interval-unit: seconds
          priority: 7
        schedule:
          probe-interval: 1
          probe-interval-unit: minutes
          probe-duration: 1
          probe-duration-unit: minutes
        statistics:
          statistic:
          - statistic-name: round-trip-delay
            enable: [null]
            buckets-size:
              buckets-size: 5
              buckets-size-unit: probes-per-bucket
    - path: /Cisco-IOS-XR-infra-sla-cfg:sla/protocols/ethernet/profiles/profile[profile-name=SLM_7]
      value:
        packet-type: cfm-synthetic-loss-measurement
        probe:
          send:
            send-type: packet
            packet-interval: 1
            packet-interval-unit: seconds
          priority: 7
        schedule:
          probe-interval: 1
          probe-interval-unit: minutes
          probe-duration: 1
          probe-duration-unit: minutes
        statistics:
          statistic:
          - statistic-name: one-way-loss-sd
            enable: [null]
            buckets-size:
              buckets-size: 5
              buckets-size-unit: probes-per-bucket
one/service/west/policer-z-port-west.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: policer-z-port-west
    namespace: default
    labels:
      config-translator.dev/kind: service
      config-translator.dev/targetDevice: west
      config.sdcio.dev/targetName: west
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/service: L2Link.config-translator.dev/default/z-port
  spec:
    priority: 20
    lifecycle:
      deletionPolicy: orphan
    config:
    - path: /Cisco-IOS-XR-infra-policymgr-cfg:policy-manager/policy-maps/policy-map[type=qos][name=BW_10M]
      value:
        policy-map-rule:
        - class-name: class-default
          class-type: qos
          police:
            rate:
              value: 10
              units: mbps
one/service/west/service-a-west.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: service-a-west
    namespace: default
    labels:
      config-translator.dev/kind: service
      config-translator.dev/targetDevice: west
      config.sdcio.dev/targetName: west
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/exclusive: "interface-configuration, p2p-xconnect"
      config-translator.dev/health: "{\"/Cisco-IOS-XR-l2vpn-oper:l2vpnv2/active/xconnects/xconnect[group-name=svcGroup][xconnect-name=500]/state\":\"l2vpn-xc-state-up\"}"
      config-translator.dev/service: L2Tunnel.config-translator.dev/default/a
  spec:
    priority: 20
    config:
    - path: /Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration[active=act][interface-name=GigabitEthernet0/0/0/1.100]
      value:
        interface-mode-non-physical: l2-transport
        ethernet-service:
          encapsulation:
            outer-tag-type: match-dot1q
            outer-range1-low: 100
          rewrite:
            rewrite-type: pop1
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/enable
      value: [null]
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/database/xconnect-groups/xconnect-group[name=svcGroup]/p2p-xconnects/p2p-xconnect[name=500]
      value:
        attachment-circuits:
          attachment-circuit:
          - name: GigabitEthernet0/0/0/1.100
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
two/service/east/link-z-port-east.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: link-z-port-east
    namespace: default
    labels:
      config-translator.dev/kind: service
      config-translator.dev/targetDevice: east
      config.sdcio.dev/targetName: east
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/exclusive: "interface-configuration, p2p-xconnect, service"
      config-translator.dev/health: "{\"/Cisco-IOS-XR-l2vpn-oper:l2vpnv2/active/xconnects/xconnect[group-name=svcGroup][xconnect-name=10]/state\":\"l2vpn-xc-state-up\"}"
      config-translator.dev/service: L2Link.config-translator.dev/default/z-port
  spec:
    priority: 20
    config:
    - path: /Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration[active=act][interface-name=GigabitEthernet0/0/0/7.0]
      value:
        interface-mode-non-physical: l2-transport
        ethernet-service:
          encapsulation:
            outer-tag-type: match-untagged
        Cisco-IOS-XR-qos-ma-cfg:qos:
          input:
            service-policy:
            - service-policy-name: BW_10M
        ethernet-features:
          cfm:
            domains:
              domain:
              - domain: GEAMEFPTR-PDI
                mep:
                  mep-properties:
                    service: z-port
                    mep-id: 3401
                  sla-profile-target-mep-ids:
                    sla-profile-target-mep-id:
                    - profile: DMM_7
                      target-mep-id: 3400
                    - profile: SLM_7
                      target-mep-id: 3400
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/enable
      value: [null]
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/database/xconnect-groups/xconnect-group[name=svcGroup]/p2p-xconnects/p2p-xconnect[name=10]
      value:
        attachment-circuits:
          attachment-circuit:
          - name: GigabitEthernet0/0/0/7.0
            enable: [null]
        pseudowire-neighbor-pseudowire-ids:
          pseudowire-neighbor-pseudowire-id:
          - neighbor: "192.0.2.1"
            pseudowire-id: 10
            class: CW
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/database/pseudowire-classes/pseudowire-class[name=CW]
      value:
        enable: [null]
        mpls-encapsulation:
          enable: [null]
          control-word: enable
    - path: /Cisco-IOS-XR-l2-eth-infra-cfg:ethernet-features/cfm/domains/domain[domain=GEAMEFPTR-PDI]
      value:
        domain-properties:
          level: 4
        services:
          service:
          - service: z-port
            service-properties:
              service-type: p2p-cross-connect
              group-name: svcGroup
              switching-name: "10"
            continuity-check-interval:
              ccm-interval: "1s"
            cross-check:
              cross-check-meps:
                cross-check-mep:
                - mep-id: 3400
    - path: /Cisco-IOS-XR-infra-sla-cfg:sla/protocols/ethernet/profiles/profile[profile-name=DMM_7]
      value:
        packet-type: cfm-delay-measurement
        probe:
          send:
            send-type: packet
            packet-interval: 1
            packet-interval-unit: seconds
          priority: 7
        schedule:
          probe-interval: 1
          probe-interval-unit: minutes
          probe-duration: 1
          probe-duration-unit: minutes
        statistics:
          statistic:
          - statistic-name: round-trip-delay
            enable: [null]
            buckets-size:
              buckets-size: 5
              buckets-size-unit: probes-per-bucket
    - path: /Cisco-IOS-XR-infra-sla-cfg:sla/protocols/ethernet/profiles/profile[profile-name=SLM_7]
      value:
        packet-type: cfm-synthetic-loss-measurement
        probe:
          send:
            send-type: packet
            packet-interval: 1
            packet-interval-unit: seconds
          priority: 7
        schedule:
          probe-interval: 1
          probe-interval-unit: minutes
          probe-duration: 1
          probe-duration-unit: minutes
        statistics:
          statistic:
          - statistic-name: one-way-loss-sd
            enable: [null]
            buckets-size:
              buckets-size: 5
              buckets-size-unit: probes-per-bucket
two/service/east/policer-z-port-east.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: policer-z-port-east
    namespace: default
    labels:
      config-translator.dev/kind: service
      config-translator.dev/targetDevice: east
      config.sdcio.dev/targetName: east
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/service: L2Link.config-translator.dev/default/z-port
  spec:
    priority: 20
    lifecycle:
      deletionPolicy: orphan
    config:
    - path: /Cisco-IOS-XR-infra-policymgr-cfg:policy-manager/policy-maps/policy-map[type=qos][name=BW_10M]
      value:
        policy-map-rule:
        - class-name: class-default
          class-type: qos
          police:
            rate:
              value: 10
              units: mbps
two/service/east/service-a-east.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: service-a-east
    namespace: default
    labels:
      config-translator.dev/kind: service
      config-translator.dev/targetDevice: east
      config.sdcio.dev/targetName: east
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/exclusive: "interface-configuration, p2p-xconnect"
      config-translator.dev/health: "{\"/Cisco-IOS-XR-l2vpn-oper:l2vpnv2/active/xconnects/xconnect[group-name=svcGroup][xconnect-name=500]/state\":\"l2vpn-xc-state-up\"}"
      config-translator.dev/service: L2Tunnel.config-translator.dev/default/a
  spec:
    priority: 20
    config:
    - path: /Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration[active=act][interface-name=GigabitEthernet0/0/0/1.100]
      value:
        interface-mode-non-physical: l2-transport
        ethernet-service:
          encapsulation:
            outer-tag-type: match-dot1q
            outer-range1-low: 100
          rewrite:
            rewrite-type: pop1
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/enable
      value: [null]
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/database/xconnect-groups/xconnect-group[name=svcGroup]/p2p-xconnects/p2p-xconnect[name=500]
      value:
        attachment-circuits:
          attachment-circuit:
          - name: GigabitEthernet0/0/0/1.100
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
- "Pool broken: \"20-10\" is not a range from a lower value to a higher one"
- "L2Tunnel same-vlan: VLAN 100 on port GigabitEthernet0/0/0/1 of west is held by L2Tunnel a"
- "L2Tunnel same-id: pseudowire 500 on east is held by L2Tunnel a"
- "L2Tunnel exhausted: spec.pseudowire needs a value, but the Pool pseudowire is exhausted; widen it, remove a service, or give the value"
- "L2Tunnel high-vlan: spec.vlan must be at most 4094, but is \"5000\""
- "L2Tunnel no-vlan: spec.vlan is missing"
- "L2Tunnel typo: spec has no field \"vlna\"; did you mean vlan?"
- "L2Tunnel unknown-node: unknown Node \"north\"; correct the name, or add that Node"
- "L2Tunnel twice: it asks for VLAN 7 on port GigabitEthernet0/0/0/1 of west twice"
- "L2Tunnel bad-port: spec.firstEndpoint.interface: \"Gi0/0/0/1.5\" is a subinterface; name its port, without .5"
- "L2Tunnel bad-port: spec.secondEndpoint.interface: \"Gi0/0/0/1.5\" is a subinterface; name its port, without .5"
- "L2Tunnel unknown-dependency: dependsOn: unknown L2Tunnel nothing; correct the name, or add it"
- "L2Tunnel on-whole-port: VLAN 11 on port GigabitEthernet0/0/0/7 of west collides with port GigabitEthernet0/0/0/7 of west, which is held by L2Link z-port"
- "L2Link too-fast: it asks for 2000 Mbit/s on port GigabitEthernet0/0/0/8 of west, which has only 1000"
- "L3VPN no-pool: spec.id needs a value, but there is no Pool vpn; add that Pool, or give the value"
- "L3VPN internal-peer: L3VPNSite internal-peer.s: peerAS is our own AS, which would make the customer an internal BGP peer"
- "L3VPN same-site: L3VPNSite same-site.t: VLAN 3 on port GigabitEthernet0/0/0/2 of west is held by L3VPNSite same-site.s"
- "L2Tunel unknown-kind: unknown kind: no translator serves L2Tunel (config-translator.dev/v1alpha1); did you mean L2Tunnel (config-translator.dev/v1alpha1)?"
- "Config team/c: configurations/one/service/west/c.yaml already belongs to Config c; give the manifest another name"
- "Config unknown-leaf: /Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration[active=act][interface-name=Loopback0]: the loaded YANG models have no \"descripton\" here; did you mean description?"
- apiVersion is missing
- "Config c is already defined in services/errors.yaml:111; rename or remove one of them"
