apiVersion: podsim/v1
kind: Scenario
metadata: {name: liveness-checks-database}
spec:
  duration: 3m
  apps:
    - image: "shop/web:*"
      startup: 25s
      wait: 20ms
      calls: [{database: postgres}]
      # /health also queries the database. /live checks only the process.
      health: {/health: [postgres]}
  databases:
    - {name: postgres}
  traffic:
    - {service: web, rate: 100/s}
  timeline:
    - {at: 30s, database: {name: postgres, down: true}}
    - {at: 46s, database: {name: postgres, down: false}}
    - {at: 55s, kubectl: "get pods"}
  expect:
    - {restarts: {max: 0}}
    - {failed: {max: 0}, during: {from: 47s}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 4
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
            httpGet: {path: /health, port: 8080}
            initialDelaySeconds: 40
            periodSeconds: 5
            failureThreshold: 3
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
