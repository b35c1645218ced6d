apiVersion: v2
name: config-translator
description: Translates a services repository, and reconciles Cisco IOS XR routers over gNMI
type: application
version: 0.2.0-SNAPSHOT
appVersion: 0.2.0-SNAPSHOT
kubeVersion: ">=1.27.0-0"
