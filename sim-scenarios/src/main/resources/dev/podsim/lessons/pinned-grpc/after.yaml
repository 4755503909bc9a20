apiVersion: podsim/v1
kind: Scenario
metadata: {name: pinned-grpc}
spec:
  duration: 3m
  apps:
    - image: "shop/pricing:*"
      startup: 5s
      cpu: {perRequest: 10ms}
      maxConnectionAge: 30s
  traffic:
    - service: pricing
      timeout: 2s
      # Forty gRPC clients, with one connection each.
      connections: {keepAlive: 40, multiplex: true}
      steps:
        - {at: 0s, rate: 60/s}
        - {at: 90s, rate: 220/s, ramp: 10s}   # the sale begins
  timeline:
    - {at: 10s, kubectl: scale deployment/pricing --replicas=6}
    - {at: 2m30s, kubectl: get pods}
    - {at: 2m30s, kubectl: top pods}
  expect:
    - {errorRate: {max: 0.1%}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: pricing}
spec:
  replicas: 2
  selector:
    matchLabels: {app: pricing}
  template:
    metadata:
      labels: {app: pricing}
    spec:
      containers:
        - name: app
          image: shop/pricing:1
          ports: [{containerPort: 8080}]
          readinessProbe:
            tcpSocket: {port: 8080}
            periodSeconds: 5
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {cpu: "1"}
---
apiVersion: v1
kind: Service
metadata: {name: pricing}
spec:
  selector: {app: pricing}
  ports: [{port: 80, targetPort: 8080}]
