# How many replicas does the peak need? Each request takes 20ms of CPU, and each pod may use half a core.
apiVersion: podsim/v1
kind: Scenario
metadata: {name: peak}
spec:
  duration: 1m
  apps:
    - {image: "shop/api:*", cpu: {perRequest: exponential(20ms)}}
  traffic:
    - {service: api, rate: 100/s}
  expect: {p99: {max: 500ms}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 12
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
        - name: app
          image: shop/api:1
          ports: [{containerPort: 8080}]
          resources:
            requests: {cpu: 250m}
            limits: {cpu: 500m}
---
apiVersion: v1
kind: Service
metadata: {name: api}
spec:
  selector: {app: api}
  ports: [{port: 80, targetPort: 8080}]
