# A report takes 20 s, and Envoy Gateway gives a route without timeouts only 15 s.
apiVersion: podsim/v1
kind: Scenario
metadata: {name: gateway}
spec:
  duration: 1m
  apps: [{image: 'shop/reports:*', wait: 20s}]
  traffic: [{ingress: shop.example/reports, rate: 2/s, timeout: 1m}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: reports}
spec:
  replicas: 2
  selector: {matchLabels: {app: reports}}
  template:
    metadata: {labels: {app: reports}}
    spec:
      containers: [{name: app, image: 'shop/reports:1', ports: [{containerPort: 8080}]}]
---
apiVersion: v1
kind: Service
metadata: {name: reports}
spec: {selector: {app: reports}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: eg
  listeners: [{name: http, port: 80, protocol: HTTP}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: reports}
spec:
  parentRefs: [{name: edge}]
  hostnames: [shop.example]
  rules:
    - matches: [{path: {value: /reports}}]
      backendRefs: [{name: reports, port: 80}]
