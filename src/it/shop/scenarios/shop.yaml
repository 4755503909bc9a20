# An ordinary day, with clients that give up on a pod after a second and try another.
apiVersion: podsim/v1
kind: Scenario
metadata: {name: shop}
spec:
  duration: 10m
  manifests: [../k8s]
  nodes: [{name: worker, count: 4}]
  apps: [{image: "shop/web:*", startup: 8s, wait: 20ms, onSigterm: drain}]
  traffic: [{service: web, rate: 10/s, timeout: 1s, retries: 4}]
  expect: {failed: {max: 0}, p99: {max: 100ms}}
