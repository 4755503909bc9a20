apiVersion: podsim/v1
kind: Scenario
metadata: {name: readiness-checks-dependency}
spec:
  duration: 2m
  apps:
    - image: "shop/web:*"
      wait: 20ms
      # One request in ten is for a page of reviews.
      calls: [{database: reviews, chance: 10%}]
      # /health also queries that database. /ready checks only the process.
      health: {/health: [reviews]}
  databases:
    - {name: reviews}
  traffic:
    - {service: web, rate: 100/s}
  timeline:
    - {at: 20s, database: {name: reviews, down: true}}
    - {at: 50s, kubectl: "get pods"}
    - {at: 80s, database: {name: reviews, down: false}}
  expect:
    - {errorRate: {max: 15%}, during: {from: 20s, to: 80s}}
    - {workload: deployment/web, ready: {min: 4}}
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
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
