apiVersion: podsim/v1
kind: Scenario
metadata: {name: tight-probes}
spec:
  duration: 2m
  apps:
    - image: "shop/web:*"
      startup: 15s
      # Each pod can serve 50 requests a second.
      threads: 10
      wait: exponential(200ms)
      onSigterm: drain
      probesShareThreads: true
  traffic:
    # A newsletter brings a little more than the pods can serve.
    - service: web
      steps: [{at: 0s, rate: 100/s}, {at: 30s, rate: 170/s}, {at: 50s, rate: 100/s}]
  timeline:
    - {at: 38s, kubectl: "get pods"}
    - {at: 50s, kubectl: "get pods"}
  expect:
    - {errorRate: {max: 0.1%}, restarts: {max: 0}}
    - {workload: deployment/web, ready: {min: 3}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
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
            timeoutSeconds: 1
            failureThreshold: 1
          livenessProbe:
            initialDelaySeconds: 30
            httpGet: {path: /live, port: 8080}
            periodSeconds: 2
            timeoutSeconds: 1
            failureThreshold: 2
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
