apiVersion: podsim/v1
kind: Scenario
metadata: {name: hung-process}
spec:
  duration: 5m
  apps:
    - {image: "shop/web:*", startup: 5s, wait: 30ms}
  traffic:
    - {service: web, rate: 50/s, timeout: 2s}
  timeline:
    - {at: 20s, hang: app=web, note: One process deadlocks.}
    - {at: 4m, kubectl: "get pods"}
  expect:
    - {workload: deployment/web, ready: {min: 3}, during: {from: 2m}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: app
          image: shop/web:1
          ports: [{containerPort: 8080}]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
          livenessProbe:
            httpGet: {path: /live, port: 8080}
            initialDelaySeconds: 10
            periodSeconds: 10
            failureThreshold: 3
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
