apiVersion: podsim/v1
kind: Scenario
metadata: {name: hpa-database}
spec:
  duration: 8m
  apps:
    - image: "shop/checkout:*"
      startup: 10s
      onSigterm: drain
      cpu: {perRequest: 16ms}
      calls:
        - database: stock
          pool: {min: 2, max: 2, acquireTimeout: 1s}
  databases:
    # Every order updates the same row, so each query that waits for its lock
    # slows the others.
    - {name: stock, cores: 1, query: 4ms, contention: 0.03, maxConnections: 200}
  traffic:
    - service: checkout
      retries: {max: 1, backoff: 200ms}
      steps:
        - {at: 0s, rate: 25/s}
        - {at: 30s, rate: 110/s, ramp: 1m}   # a sale begins
  timeline:
    - {at: 3m50s, kubectl: get hpa}
    - {at: 4m, database: {name: stock, query: 6ms}, note: The backup begins.}
    - {at: 4m30s, database: {name: stock, query: 4ms}, note: The backup ends.}
    - {at: 7m, kubectl: get hpa}
  expect:
    - {errorRate: {max: 0.1%}}
    - {during: {from: 5m}, p99: {max: 200ms}}
    - {database: stock, connections: {max: 20}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout}
spec:
  replicas: 3
  selector:
    matchLabels: {app: checkout}
  template:
    metadata:
      labels: {app: checkout}
    spec:
      containers:
        - name: app
          image: shop/checkout:1
          ports: [{containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
          resources:
            requests: {cpu: 250m, memory: 512Mi}
          lifecycle:
            preStop:
              sleep: {seconds: 5}
---
apiVersion: v1
kind: Service
metadata: {name: checkout}
spec:
  selector: {app: checkout}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: checkout}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: checkout}
  minReplicas: 3
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
