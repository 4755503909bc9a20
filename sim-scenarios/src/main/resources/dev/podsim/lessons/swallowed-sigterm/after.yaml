apiVersion: podsim/v1
kind: Scenario
metadata: {name: swallowed-sigterm}
spec:
  duration: 100s
  apps:
    - image: "shop/web:*"
      startup: 3s
      wait: 1s
      # What SIGTERM does follows from the container's command, below.
      onSigterm: drain
  traffic:
    # Another service calls it, over connections that it keeps open.
    - {service: web, rate: 40/s, connections: {keepAlive: 12, multiplex: true}}
  timeline:
    - {at: 10s, kubectl: "set image deployment/web app=shop/web:2"}
    - {at: 44s, kubectl: "get pods"}
  expect: {failed: {max: 0}}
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
          command: [sh, -c, "./setup.sh; exec ./server"]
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
