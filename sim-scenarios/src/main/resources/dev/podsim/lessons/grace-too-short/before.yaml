apiVersion: podsim/v1
kind: Scenario
metadata: {name: grace-too-short}
spec:
  duration: 100s
  apps:
    - image: "shop/reports:*"
      startup: 3s
      threads: 400
      wait: uniform(5s 35s)
      onSigterm: drain
  traffic:
    - {service: reports, rate: 20/s, timeout: 1m}
  timeline:
    - {at: 20s, kubectl: "set image deployment/reports app=shop/reports:2"}
    - {at: 55s, kubectl: "get pods"}
  expect: {failed: {max: 0}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: reports}
spec:
  replicas: 2
  selector:
    matchLabels: {app: reports}
  template:
    metadata:
      labels: {app: reports}
    spec:
      terminationGracePeriodSeconds: 30
      containers:
        - name: app
          image: shop/reports:1
          ports: [{containerPort: 8080}]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
          lifecycle:
            preStop:
              sleep: {seconds: 15}
---
apiVersion: v1
kind: Service
metadata: {name: reports}
spec:
  selector: {app: reports}
  ports: [{port: 80, targetPort: 8080}]
