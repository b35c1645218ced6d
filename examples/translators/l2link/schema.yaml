type: object
required: [bandwidth, firstEndpoint, secondEndpoint]
properties:
  description:
    description: The description of both subinterfaces.
    type: string
  bandwidth:
    description: The rate in Mbit/s to which the ingress traffic of each interface is policed.
    type: integer
    minimum: 1
  pseudowire:
    description: The pseudowire id, and the name of the cross-connect. Allocated from a pool if omitted.
    type: integer
    minimum: 1
    maximum: 4294967295
  firstEndpoint: {$ref: "#/$defs/endpoint"}
  secondEndpoint: {$ref: "#/$defs/endpoint"}
  cfmDomain:
    description: The maintenance domain in which the link is monitored.
    type: string
    default: GEAMEFPTR-PDI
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
