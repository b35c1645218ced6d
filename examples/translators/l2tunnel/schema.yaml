type: object
required: [vlan, firstEndpoint, secondEndpoint]
properties:
  description:
    description: The description of both subinterfaces.
    type: string
  vlan:
    description: The VLAN at both ends, and the number of both subinterfaces.
    type: integer
    minimum: 1
    maximum: 4094
  pseudowire:
    description: The pseudowire id, and the name of the cross-connect. Allocated from a pool if omitted.
    type: integer
    minimum: 1
    maximum: 4294967295
  firstEndpoint: {$ref: "#/$defs/endpoint"}
  secondEndpoint: {$ref: "#/$defs/endpoint"}
$defs:
  endpoint:
    type: object
    required: [deviceName, interface]
    properties:
      deviceName:
        description: The name of a Node.
        type: string
      interface:
        description: The interface name, full or abbreviated, such as Gi0/0/0/2.
        type: string
        format: interface
