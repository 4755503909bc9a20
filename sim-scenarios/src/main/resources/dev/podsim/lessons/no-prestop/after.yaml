apiVersion: podsim/v1
kind: Scenario
metadata: {name: no-prestop}
spec:
  duration: 1m
  # In a busy cluster, a node takes a second or two over each change.
  cluster: {endpointPropagation: uniform(500ms 2s)}
  apps:
    - {image: "shop/web:*", startup: 3s, wait: 200ms, onSigterm: drain}
  traffic:
    - {service: web, rate: 200/s, timeout: 2s}
  timeline:
    - {at: 10s, kubectl: "set image deployment/web app=shop/web:2"}
    - {at: 10.3s, kubectl: "get pods"}
  expect: {failed: {max: 0}}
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
