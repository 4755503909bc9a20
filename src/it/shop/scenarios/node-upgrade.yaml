apiVersion: podsim/v1
kind: Scenario
metadata: {name: node-upgrade}
spec:
  duration: 3m
  manifests: [../k8s]
  apps: [{image: "shop/web:*", startup: 8s, onSigterm: drain}]
  traffic: [{service: web, rate: 50/s}]
  timeline:
    - {at: 10s, kubectl: drain worker-1, within: 1m}
    - {after: previous, kubectl: uncordon worker-1}
    - {after: previous, kubectl: drain worker-2, within: 1m}
  expect: {failed: {max: 0}, ready: {min: 3}}
