# A deploy behind Traefik. The pods have no preStop sleep, and Traefik drops each one 2 s late.
apiVersion: podsim/v1
kind: Scenario
metadata: {name: traefik}
spec:
  duration: 1m
  apps: [{image: 'shop/web:*', startup: 3s, wait: 50ms, onSigterm: drain}]
  traffic: [{ingress: shop.example/, rate: 50/s}]
  timeline: [{at: 5s, kubectl: set image deployment/web app=shop/web:2}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: shop/web:1
          ports: [{containerPort: 8080}]
          readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 5}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: {name: web}
spec:
  routes:
    - match: Host(`shop.example`)
      services: [{name: web, port: 80}]
