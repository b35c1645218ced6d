spec:
  for:
    group: config-translator.dev
    version: v1alpha1
    kind: Node
  files:
    - connection.peb
