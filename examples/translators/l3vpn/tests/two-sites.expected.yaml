one/service/west/vpn-shop.a-west.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: vpn-shop.a-west
    namespace: default
    labels:
      config-translator.dev/kind: service
      config-translator.dev/targetDevice: west
      config.sdcio.dev/targetName: west
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/exclusive: "interface-configuration, vrf"
      config-translator.dev/health: "{\"/Cisco-IOS-XR-pfi-im-cmd-oper:interfaces/interface-briefs/interface-brief[interface-name=GigabitEthernet0/0/0/1.20]/state\":\"im-state-up\"}"
      config-translator.dev/service: L3VPN.config-translator.dev/default/shop
  spec:
    priority: 20
    config:
    - path: /Cisco-IOS-XR-infra-rsi-cfg:vrfs/vrf[vrf-name=vpn-10]
      value:
        create: [null]
        afs:
          af:
          - af-name: ipv4
            saf-name: unicast
            topology-name: default
            create: [null]
            Cisco-IOS-XR-ipv4-bgp-cfg:bgp:
              import-route-targets:
                route-targets:
                  route-target:
                  - type: as
                    as-or-four-byte-as:
                    - as-xx: 0
                      as: 65000
                      as-index: 10
                      stitching-rt: 0
              export-route-targets:
                route-targets:
                  route-target:
                  - type: as
                    as-or-four-byte-as:
                    - as-xx: 0
                      as: 65000
                      as-index: 10
                      stitching-rt: 0
    - path: /Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration[active=act][interface-name=GigabitEthernet0/0/0/1.20]
      value:
        interface-mode-non-physical: default
        Cisco-IOS-XR-infra-rsi-cfg:vrf: vpn-10
        vlan-sub-configuration:
          vlan-identifier:
            vlan-type: vlan-type-dot1q
            first-tag: 20
        Cisco-IOS-XR-ipv4-io-cfg:ipv4-network:
          addresses:
            primary:
              address: "198.51.100.5"
              netmask: "255.255.255.252"
    - path: /Cisco-IOS-XR-ipv4-bgp-cfg:bgp/instance[instance-name=default]/instance-as[as=0]/four-byte-as[as=65000]/vrfs/vrf[vrf-name=vpn-10]
      value:
        vrf-global:
          exists: [null]
          route-distinguisher:
            type: as
            as-xx: 0
            as: 65000
            as-index: 10
          vrf-global-afs:
            vrf-global-af:
            - af-name: ipv4-unicast
              enable: [null]
              connected-routes: {}
          unsafe-ebgp-policy: [null]
        vrf-neighbors:
          vrf-neighbor:
          - neighbor-address: "198.51.100.6"
            remote-as:
              as-xx: 0
              as-yy: 64600
            vrf-neighbor-afs:
              vrf-neighbor-af:
              - af-name: ipv4-unicast
                activate: [null]
two/service/east/vpn-shop.b-east.yaml:
  apiVersion: config.sdcio.dev/v1alpha1
  kind: Config
  metadata:
    name: vpn-shop.b-east
    namespace: default
    labels:
      config-translator.dev/kind: service
      config-translator.dev/targetDevice: east
      config.sdcio.dev/targetName: east
      config.sdcio.dev/targetNamespace: default
    annotations:
      config-translator.dev/exclusive: "interface-configuration, vrf"
      config-translator.dev/health: "{\"/Cisco-IOS-XR-pfi-im-cmd-oper:interfaces/interface-briefs/interface-brief[interface-name=GigabitEthernet0/0/0/1.20]/state\":\"im-state-up\"}"
      config-translator.dev/service: L3VPN.config-translator.dev/default/shop
  spec:
    priority: 20
    config:
    - path: /Cisco-IOS-XR-infra-rsi-cfg:vrfs/vrf[vrf-name=vpn-10]
      value:
        create: [null]
        afs:
          af:
          - af-name: ipv4
            saf-name: unicast
            topology-name: default
            create: [null]
            Cisco-IOS-XR-ipv4-bgp-cfg:bgp:
              import-route-targets:
                route-targets:
                  route-target:
                  - type: as
                    as-or-four-byte-as:
                    - as-xx: 0
                      as: 65000
                      as-index: 10
                      stitching-rt: 0
              export-route-targets:
                route-targets:
                  route-target:
                  - type: as
                    as-or-four-byte-as:
                    - as-xx: 0
                      as: 65000
                      as-index: 10
                      stitching-rt: 0
    - path: /Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration[active=act][interface-name=GigabitEthernet0/0/0/1.20]
      value:
        interface-mode-non-physical: default
        Cisco-IOS-XR-infra-rsi-cfg:vrf: vpn-10
        vlan-sub-configuration:
          vlan-identifier:
            vlan-type: vlan-type-dot1q
            first-tag: 20
        Cisco-IOS-XR-ipv4-io-cfg:ipv4-network:
          addresses:
            primary:
              address: "198.51.100.0"
              netmask: "255.255.255.254"
    - path: /Cisco-IOS-XR-ipv4-bgp-cfg:bgp/instance[instance-name=default]/instance-as[as=0]/four-byte-as[as=65000]/vrfs/vrf[vrf-name=vpn-10]
      value:
        vrf-global:
          exists: [null]
          route-distinguisher:
            type: as
            as-xx: 0
            as: 65000
            as-index: 10
          vrf-global-afs:
            vrf-global-af:
            - af-name: ipv4-unicast
              enable: [null]
              connected-routes: {}
