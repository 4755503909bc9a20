apiVersion: podsim/v1
kind: Scenario
metadata: {name: dead-node}
spec:
  duration: 10m
  nodes:
    - {name: worker, count: 4}
  apps:
    - {image: "shop/web:*", startup: 5s, onSigterm: drain}
  traffic:
    - {service: web, rate: 20/s, timeout: 1s}
    - {name: web-retried, service: web, rate: 20/s, timeout: 1s, retries: 3}
  timeline:
    - {at: 5s, kubectl: cordon worker-2 worker-3 worker-4, note: no new pods there}
    - {at: 10s, kubectl: set image deployment/web app=shop/web:2}
    - {at: 1m, kubectl: uncordon worker-2 worker-3 worker-4}
    - {at: 2m, nodeDown: worker-1, note: worker-1 loses its power.}
    - {at: 2m30s, kubectl: get pods -o wide, note: nobody knows yet}
    - {at: 3m, kubectl: get nodes}
    - {at: 7m30s, kubectl: get deployments, note: still waiting for the node}
    - {at: 8m30s, kubectl: get pods -o wide}
  expect:
    - {workload: web, ready: {min: 2}}
    - {traffic: web, during: {from: 3m}, failed: {max: 0}}
    - {traffic: web-retried, errorRate: {max: 0.5%}}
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
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: {app: web}
          matchLabelKeys: [pod-template-hash]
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
