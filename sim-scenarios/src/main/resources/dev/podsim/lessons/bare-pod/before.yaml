apiVersion: podsim/v1
kind: Scenario
metadata: {name: bare-pod}
spec:
  duration: 3m
  apps:
    - {image: "shop/web:*", startup: 3s}
  traffic:
    - {service: web, rate: 20/s}
  timeline:
    - {at: 20s, crash: app=web, note: The process crashes.}
    - {at: 50s, kubectl: get pods}
    - {at: 1m, kubectl: delete pod -l app=web}
    - {at: 1m30s, kubectl: get pods}
  expect:
    during: {from: 1m30s}
    workload: web
    ready: {min: 1}
    failed: {max: 0}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: {app: web}
spec:
  containers:
    - name: app
      image: shop/web:1
      ports: [{containerPort: 8080}]
      readinessProbe:
        httpGet: {path: /ready, port: 8080}
        periodSeconds: 5
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
