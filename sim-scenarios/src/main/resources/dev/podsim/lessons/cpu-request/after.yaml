apiVersion: podsim/v1
kind: Scenario
metadata: {name: cpu-request}
spec:
  duration: 3m
  nodes:
    - {name: worker, count: 1, cpu: 2, memory: 8Gi}
  apps:
    - image: "shop/web:*"
      cpu: {perRequest: 5ms}
    - image: "shop/encoder:*"
      cpu: {idle: 10m}
  traffic:
    - {service: web, rate: 40/s, timeout: 2s}
  timeline:
    - {at: 45s, kubectl: top pods}
    - at: 1m
      app: {image: "shop/encoder:*", cpu: {idle: 2}}
      note: The encoder gets work, and takes every core that it can.
    - {at: 1m45s, kubectl: top pods}
    - at: 2m
      app: {image: "shop/encoder:*", cpu: {idle: 10m}}
      note: The encoder is done.
  expect:
    failed: {max: 0}
    p99: {max: 100ms}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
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
            requests: {cpu: 500m, memory: 128Mi}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: encoder}
spec:
  replicas: 1
  selector:
    matchLabels: {app: encoder}
  template:
    metadata:
      labels: {app: encoder}
    spec:
      containers:
        - name: encoder
          image: shop/encoder:1
          resources:
            requests: {cpu: 1, memory: 1Gi}
