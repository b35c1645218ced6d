spec:
  for:
    group: config-translator.dev
    version: v1alpha1
    kind: L3VPN
  files:
    - vpn.peb
  schema: schema.yaml
  allocate:
    - field: id
      pool: vpn
