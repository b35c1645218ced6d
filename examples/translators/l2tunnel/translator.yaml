spec:
  for:
    group: config-translator.dev
    version: v1alpha1
    kind: L2Tunnel
  files:
    - tunnel.peb
  schema: schema.yaml
  allocate:
    - field: pseudowire
      pool: pseudowire
      router: [spec.firstEndpoint.deviceName, spec.secondEndpoint.deviceName]
  claims:
    - each: [spec.firstEndpoint, spec.secondEndpoint]
      router: it.deviceName
      port: it.interface
      vlan: spec.vlan
