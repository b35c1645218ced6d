# Translates the child resources of an L3VPN. The L3VPN spec schema documents the fields.
spec:
  for:
    group: config-translator.dev
    version: v1alpha1
    kind: L3VPNSite
  files:
    - site.peb
  schema:
    type: object
    required: [vpn, deviceName, interface, vlan]
    properties:
      vpn: {type: integer}
      # The local BGP AS number of the devices. Set it to your own; a service cannot override it.
      asn: {const: &asn 65000, default: *asn}
      deviceName: {type: string}
      interface: {type: string, format: interface}
      vlan: {type: integer}
      description: {type: string}
      link: {type: string, format: prefix}
      peerAS: {type: integer}
  allocate:
    - field: link
      pool: vpn-link
  claims:
    - router: spec.deviceName
      port: spec.interface
      vlan: spec.vlan
    # The claim is inherited from the parent L3VPN, so a standalone L3VPNSite cannot join another service's VPN.
    - id: vpn
      value: spec.vpn
  policies:
    - rule: "!has(spec.peerAS) || spec.peerAS != spec.asn"
      message: peerAS equals the local AS, which would make the customer an internal BGP peer
