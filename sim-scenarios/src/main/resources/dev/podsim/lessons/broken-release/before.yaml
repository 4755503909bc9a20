apiVersion: podsim/v1
kind: Scenario
metadata: {name: broken-release}
spec:
  duration: 2m
  cluster: {containerStart: 3s}
  apps:
    - {image: "shop/web:*", wait: 30ms, onSigterm: drain}
    # Version 2 never finishes loading its settings, and answers only 503.
    - {image: "shop/web:2", unready: 24h}
  traffic:
    - {service: web, rate: 100/s}
  timeline:
    - {at: 10s, kubectl: "set image deployment/web app=shop/web:2"}
    - {at: 12s, kubectl: "get deployment web"}
    - {at: 15s, kubectl: "get deployment web"}
    - {at: 60s, kubectl: "get replicasets"}
    - {at: 70s, kubectl: "rollout undo deployment/web"}
    - {at: 110s, kubectl: "rollout history deployment/web"}
  expect:
    - {failed: {max: 0}}
    - {workload: deployment/web, ready: {min: 3}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 4
  strategy:
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}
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
