apiVersion: podsim/v1
kind: Scenario
metadata: {name: job}
spec:
  start: empty
  duration: 15m
  apps:
    - image: "shop/newsletter:*"
      exit: {after: 40s, code: 0}
  timeline:
    - {at: 30s, kubectl: get pods}
    - {at: 12m, kubectl: get pods}
  expect:
    workload: newsletter
    succeededPods: {min: 1, max: 1}
    restarts: {max: 0}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: newsletter}
spec:
  replicas: 1
  selector:
    matchLabels: {app: newsletter}
  template:
    metadata:
      labels: {app: newsletter}
    spec:
      containers:
        - name: send
          image: shop/newsletter:1
