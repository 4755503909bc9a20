apiVersion: podsim/v1
kind: Scenario
metadata: {name: drain}
spec:
  duration: 3m
  nodes:
    - {name: old, count: 1}
    - {name: new, count: 2, taints: ["setup=true:NoSchedule"]}
  apps:
    - {image: "shop/web:*", startup: 25s, onSigterm: drain}
  traffic:
    - {service: web, rate: 50/s}
  timeline:
    - {at: 20s, kubectl: taint nodes new-1 new-2 setup-, note: opens the new nodes}
    - {at: 30s, kubectl: drain old-1}
    - {at: 45s, kubectl: get pods -o wide}
  expect:
    workload: web
    ready: {min: 2}
    failed: {max: 0}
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
