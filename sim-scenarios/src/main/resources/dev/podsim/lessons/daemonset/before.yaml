apiVersion: podsim/v1
kind: Scenario
metadata: {name: daemonset}
spec:
  duration: 6m
  nodes:
    - name: worker
      count: 2
      cpu: 4
      autoscale: {min: 2, max: 5, provisioning: 2m}
  apps:
    - {image: "shop/web:*", startup: 5s}
    - {image: "shop/log-agent:*", startup: 1s}
  timeline:
    - {at: 20s, kubectl: get pods -l app=log-agent -o wide}
    - {at: 30s, kubectl: scale deployment/web --replicas=12}
    - {at: 4m, kubectl: get nodes}
    - {at: 4m, kubectl: get pods -l app=log-agent -o wide}
  expect:
    workload: log-agent
    during: {from: 4m}
    nodesWithoutPod: {max: 0}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: log-agent}
spec:
  replicas: 2
  selector:
    matchLabels: {app: log-agent}
  template:
    metadata:
      labels: {app: log-agent}
    spec:
      containers:
        - name: agent
          image: shop/log-agent:1
          resources:
            requests: {cpu: 100m, memory: 64Mi}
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
          resources:
            requests: {cpu: 1, memory: 512Mi}
