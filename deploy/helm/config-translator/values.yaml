image:
  # Build the image with deploy/Dockerfile, and push it to your own registry.
  repository: config-translator
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# The services and device-configs repositories. An empty branch selects the remote's default branch.
services:
  url: ""
  branch: ""
deviceConfigs:
  url: ""
  branch: ""

# An existing Secret whose keys become environment variables: GIT_USERNAME, GIT_PASSWORD, WEBHOOK_SECRET, VIEW_TOKEN.
secret: config-translator

translator:
  # polling, webhook, or none if a CI pipeline runs the translation.
  mode: polling
  replicas: 3
  # Whether these pods also reconcile devices, sharded by zone.
  reconcile: true
  # An empty list selects all zones.
  zones: []

# Deployments that only reconcile. They load YANG modules from a Schema resource, or from settings.YANG_PATH.
# Example: {name: north, zones: [north-1, north-2], secrets: [north-cred], replicas: 2, nodeSelector: {region: north}}.
# The zones of two Deployments must not overlap, so disable translator.reconcile or set disjoint translator.zones.
reconcilers: []

routerSecrets:
  # Default: the release namespace.
  namespace: ""
  # The Secrets that the pods may read, in addition to config-secrets. reconcilers[].secrets overrides this list.
  # A commit to the services repository can send any of these Secrets to an arbitrary address.
  names: [cisco-cred]

# Additional environment variables, such as SWEEP_INTERVAL: 10m.
settings: {}

resources:
  requests:
    cpu: 500m
    memory: 3Gi
  limits:
    memory: 3Gi
# The size limit of each pod's repository cache volume.
cacheSize: 10Gi

# Additional volumes, such as an SSH key, a CA certificate or a directory of YANG modules.
extraVolumes: []
extraVolumeMounts: []
nodeSelector: {}
tolerations: []
podAnnotations: {}

ingress:
  enabled: false
  className: ""
  annotations: {}
  host: ""
  tlsSecret: ""
  # Whether the Ingress routes to the web view and its API in addition to the webhook.
  view: false

# serviceMonitor and alerts require the Prometheus Operator. alerts.enabled requires serviceMonitor.enabled.
serviceMonitor:
  enabled: false
  labels: {}
  interval: 30s
alerts:
  enabled: false
  labels: {}
