apiVersion: podsim/v1
kind: Scenario
metadata: {name: init-container}
spec:
  start: empty
  duration: 2m
  apps:
    - {image: "shop/orders:*", startup: 5s}
    - image: "shop/migrate:*"
      exit: {after: 40s, code: 0}
  timeline:
    - {at: 20s, kubectl: get pods}
    - {at: 1m, kubectl: get pods}
  expect:
    # The app must not run during the migration, and must be up soon after it.
    - {workload: orders, during: {to: 40s}, runningPods: {max: 0}}
    - {workload: orders, during: {from: 1m}, ready: {min: 2}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: shop/migrate:1
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders}
spec:
  replicas: 2
  selector:
    matchLabels: {app: orders}
  template:
    metadata:
      labels: {app: orders}
    spec:
      containers:
        - name: app
          image: shop/orders:1
          ports: [{containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
