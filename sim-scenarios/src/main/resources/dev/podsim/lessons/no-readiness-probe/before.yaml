apiVersion: podsim/v1
kind: Scenario
metadata: {name: no-readiness-probe}
spec:
  duration: 100s
  cluster: {imagePull: 3s}
  apps:
    # The port opens at once. For 4.5s more, every answer is a 503.
    - {image: "shop/web:*", unready: 4.5s, wait: 30ms, onSigterm: drain}
  traffic:
    - {service: web, rate: 200/s}
  timeline:
    - {at: 5s, kubectl: "set image deployment/web app=shop/web:2"}
    - {at: 11s, kubectl: "get pods"}
  expect: {failed: {max: 0}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 6
  minReadySeconds: 13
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
