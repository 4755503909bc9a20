# A deploy behind an AWS Application Load Balancer, without a preStop sleep or a readiness gate.
apiVersion: podsim/v1
kind: Scenario
metadata: {name: alb}
spec:
  duration: 3m
  apps:
    - {image: "shop/web:*", startup: 2s, wait: 300ms, onSigterm: drain}
  traffic:
    - {ingress: shop.example/, rate: 50/s, timeout: 30s}
  timeline:
    - {at: 10s, kubectl: "set image deployment/web app=shop/web:2"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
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
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  annotations:
    alb.ingress.kubernetes.io/target-type: ip
spec:
  ingressClassName: alb
  rules:
    - host: shop.example
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: web, port: {number: 80}}
