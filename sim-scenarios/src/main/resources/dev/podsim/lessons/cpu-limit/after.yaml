apiVersion: podsim/v1
kind: Scenario
metadata: {name: cpu-limit}
spec:
  duration: 3m
  apps:
    # Most searches are cheap. A few take over ten times as long.
    - image: "shop/search:*"
      cpu: {perRequest: lognormal(median=4ms p99=50ms)}
  traffic:
    - {service: search, rate: 30/s}
  timeline:
    - {at: 2m, kubectl: top pods}
  expect:
    p99: {max: 100ms}
    throttled: {max: 1%}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: search}
spec:
  replicas: 3
  selector:
    matchLabels: {app: search}
  template:
    metadata:
      labels: {app: search}
    spec:
      containers:
        - name: app
          image: shop/search:1
          ports: [{containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {cpu: 2, memory: 128Mi}
---
apiVersion: v1
kind: Service
metadata: {name: search}
spec:
  selector: {app: search}
  ports: [{port: 80, targetPort: 8080}]
