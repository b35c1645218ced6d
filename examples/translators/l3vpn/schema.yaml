type: object
required: [sites]
properties:
  description:
    description: The description of each site's subinterface.
    type: string
  id:
    description: The number in the VRF's name, RD and route target. Allocated from a pool if omitted.
    type: integer
    minimum: 1
    maximum: 65535
  sites:
    type: array
    minItems: 1
    items:
      type: object
      required: [name, deviceName, interface, vlan]
      properties:
        name:
          description: The site name, unique within this VPN.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_-]{0,62}$
        deviceName:
          description: The name of a Node.
          type: string
        interface:
          description: The interface name, full or abbreviated, such as Gi0/0/0/2.
          type: string
          format: interface
        vlan:
          type: integer
          minimum: 1
          maximum: 4094
        link:
          description: The subnet of the customer link. The customer's router uses the second host address. Allocated from a pool if omitted.
          type: string
          format: prefix
          pattern: ^[0-9.]+/([12]?[0-9]|3[01])$
        peerAS:
          description: The AS of the customer's router. If omitted, no BGP session is configured, and only the link subnet is advertised.
          type: integer
          minimum: 1
          maximum: 4294967295
