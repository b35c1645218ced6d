one/service/west/link-local-west.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: link-local-west
    namespace: default
    labels:
      config-translator.dev/kind: service
      config-translator.dev/targetDevice: west
      config.sdcio.dev/targetName: west
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/exclusive: "interface-configuration, p2p-xconnect, service"
      config-translator.dev/health: "{\"/Cisco-IOS-XR-l2vpn-oper:l2vpnv2/active/xconnects/xconnect[group-name=svcGroup][xconnect-name=7]/state\":\"l2vpn-xc-state-up\"}"
      config-translator.dev/service: L2Link.config-translator.dev/default/local
  spec:
    priority: 20
    config:
    - path: /Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration[active=act][interface-name=GigabitEthernet0/0/0/1.0]
      value:
        interface-mode-non-physical: l2-transport
        ethernet-service:
          encapsulation:
            outer-tag-type: match-untagged
        Cisco-IOS-XR-qos-ma-cfg:qos:
          input:
            service-policy:
            - service-policy-name: BW_50M
        ethernet-features:
          cfm:
            domains:
              domain:
              - domain: GEAMEFPTR-PDI
                mep:
                  mep-properties:
                    service: local
                    mep-id: 3400
                  sla-profile-target-mep-ids:
                    sla-profile-target-mep-id:
                    - profile: DMM_7
                      target-mep-id: 3401
                    - profile: SLM_7
                      target-mep-id: 3401
    - path: /Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration[active=act][interface-name=GigabitEthernet0/0/0/2.0]
      value:
        interface-mode-non-physical: l2-transport
        ethernet-service:
          encapsulation:
            outer-tag-type: match-untagged
        Cisco-IOS-XR-qos-ma-cfg:qos:
          input:
            service-policy:
            - service-policy-name: BW_50M
        ethernet-features:
          cfm:
            domains:
              domain:
              - domain: GEAMEFPTR-PDI
                mep:
                  mep-properties:
                    service: local
                    mep-id: 3401
                  sla-profile-target-mep-ids:
                    sla-profile-target-mep-id:
                    - profile: DMM_7
                      target-mep-id: 3400
                    - profile: SLM_7
                      target-mep-id: 3400
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/enable
      value: [null]
    - path: /Cisco-IOS-XR-l2vpn-cfg:l2vpn/database/xconnect-groups/xconnect-group[name=svcGroup]/p2p-xconnects/p2p-xconnect[name=7]
      value:
        attachment-circuits:
          attachment-circuit:
          - name: GigabitEthernet0/0/0/1.0
            enable: [null]
          - name: GigabitEthernet0/0/0/2.0
            enable: [null]
    - path: /Cisco-IOS-XR-l2-eth-infra-cfg:ethernet-features/cfm/domains/domain[domain=GEAMEFPTR-PDI]
      value:
        domain-properties:
          level: 4
        services:
          service:
          - service: local
            service-properties:
              service-type: p2p-cross-connect
              group-name: svcGroup
              switching-name: "7"
            continuity-check-interval:
              ccm-interval: "1s"
            cross-check:
              cross-check-meps:
                cross-check-mep:
                - mep-id: 3401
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
one/service/west/policer-local-west.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: policer-local-west
    namespace: default
    labels:
      config-translator.dev/kind: service
      config-translator.dev/targetDevice: west
      config.sdcio.dev/targetName: west
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/service: L2Link.config-translator.dev/default/local
  spec:
    priority: 20
    lifecycle:
      deletionPolicy: orphan
    config:
    - path: /Cisco-IOS-XR-infra-policymgr-cfg:policy-manager/policy-maps/policy-map[type=qos][name=BW_50M]
      value:
        policy-map-rule:
        - class-name: class-default
          class-type: qos
          police:
            rate:
              value: 50
              units: mbps
