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
apiVersion: batch/v1
kind: Job
metadata: {name: newsletter}
spec:
  template:
    metadata:
      labels: {app: newsletter}
    spec:
      restartPolicy: Never
      containers:
        - name: send
          image: shop/newsletter:1
