apiVersion: podsim/v1
kind: Scenario
metadata: {name: crash-after-ready}
spec:
  duration: 3m
  apps:
    - {image: "shop/web:*", startup: 2s, wait: 30ms, onSigterm: drain}
    # Version 2 dies when its first background task runs.
    - {image: "shop/web:2", exit: {after: 25s, code: 1}}
  traffic:
    - {service: web, rate: 100/s}
  timeline:
    - {at: 10s, kubectl: "set image deployment/web app=shop/web:2"}
    - {at: 2m, kubectl: "get pods"}
    - {at: 2m10s, kubectl: "rollout undo deployment/web"}
  expect:
    - {errorRate: {max: 1%}}
    - {workload: deployment/web, ready: {min: 4}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 4
  minReadySeconds: 45
  strategy:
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
            periodSeconds: 2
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
