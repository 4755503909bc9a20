apiVersion: podsim/v1
kind: Scenario
metadata: {name: restart}
spec:
  duration: 1m
  manifests: [../k8s]
  apps: [{image: "shop/web:*", startup: 3s, onSigterm: drain}]
  traffic: [{service: web, rate: 20/s}]
  timeline: [{at: 5s, kubectl: rollout restart deployment/web}]
  expect: {failed: {max: 0}}
