apiVersion: podsim/v1
kind: Scenario
metadata: {name: sidecar}
spec:
  duration: 90s
  apps:
    - {image: "shop/web:*", startup: 5s, wait: 300ms, onSigterm: drain}
    - {image: "shop/proxy:*", startup: 1s, proxy: true}
  traffic:
    - {service: web, rate: 100/s}
  timeline:
    - {at: 10s, kubectl: get pods}
    - {at: 15s, kubectl: set image deployment/web app=shop/web:2}
    - {at: 25s, kubectl: get pods}
  expect: {failed: {max: 0}}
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
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
          lifecycle:
            preStop:
              sleep: {seconds: 5}
        - name: proxy
          image: shop/proxy:1
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
