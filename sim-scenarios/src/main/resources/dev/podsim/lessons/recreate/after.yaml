apiVersion: podsim/v1
kind: Scenario
metadata: {name: recreate}
spec:
  duration: 90s
  apps:
    - {image: "shop/web:*", startup: 10s, wait: 30ms, onSigterm: drain}
  traffic:
    - {service: web, rate: 100/s}
  timeline:
    - {at: 10s, kubectl: "set image deployment/web app=shop/web:2"}
    - {at: 20s, kubectl: "get pods"}
  expect:
    - {failed: {max: 0}}
    - {workload: deployment/web, ready: {min: 3}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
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
          lifecycle:
            preStop:
              sleep: {seconds: 5}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
