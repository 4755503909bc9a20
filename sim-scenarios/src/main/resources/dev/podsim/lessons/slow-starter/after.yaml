apiVersion: podsim/v1
kind: Scenario
metadata: {name: slow-starter}
spec:
  start: empty
  duration: 6m
  apps:
    - {image: "shop/catalog:*", startup: 70s}
  traffic:
    # It opens to customers after two minutes.
    - service: catalog
      steps: [{at: 0s, rate: 0/s}, {at: 2m, rate: 50/s}]
  timeline:
    - {at: 1m, kubectl: "get pods"}
    - {at: 5m30s, kubectl: "get pods"}
  expect: {restarts: {max: 0}, failed: {max: 0}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: catalog}
spec:
  replicas: 2
  selector:
    matchLabels: {app: catalog}
  template:
    metadata:
      labels: {app: catalog}
    spec:
      containers:
        - name: app
          image: shop/catalog:1
          ports: [{containerPort: 8080}]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
          startupProbe:
            httpGet: {path: /live, port: 8080}
            periodSeconds: 5
            failureThreshold: 24
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
          livenessProbe:
            httpGet: {path: /live, port: 8080}
            initialDelaySeconds: 15
            periodSeconds: 10
            failureThreshold: 3
---
apiVersion: v1
kind: Service
metadata: {name: catalog}
spec:
  selector: {app: catalog}
  ports: [{port: 80, targetPort: 8080}]
