apiVersion: podsim/v1
kind: Scenario
metadata: {name: retry-storm}
spec:
  duration: 3m
  apps:
    - image: "shop/front:*"
      threads: 400
      calls:
        - service: inventory
          timeout: 1s
          retries: {max: 3, backoff: 50ms}
          circuitBreaker:
            slidingWindowSize: 20
            failureRateThreshold: 50
            waitDurationInOpenState: 5s
    - image: "shop/inventory:*"
      threads: 8
      wait: 80ms
  traffic:
    - {service: front, rate: 100/s}
  timeline:
    - at: 30s
      app: {image: "shop/inventory:*", wait: 600ms}
      note: The disk slows down.
    - at: 50s
      app: {image: "shop/inventory:*", wait: 80ms}
      note: The disk recovers.
    - {at: 2m30s, kubectl: get pods}
  expect:
    - {during: {from: 75s}, errorRate: {max: 0.1%}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: front}
spec:
  replicas: 2
  selector:
    matchLabels: {app: front}
  template:
    metadata:
      labels: {app: front}
    spec:
      containers:
        - name: app
          image: shop/front:1
          ports: [{containerPort: 8080}]
          readinessProbe:
            tcpSocket: {port: 8080}
            periodSeconds: 5
          resources:
            requests: {cpu: 500m, memory: 256Mi}
---
apiVersion: v1
kind: Service
metadata: {name: front}
spec:
  selector: {app: front}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: inventory}
spec:
  replicas: 2
  selector:
    matchLabels: {app: inventory}
  template:
    metadata:
      labels: {app: inventory}
    spec:
      containers:
        - name: app
          image: shop/inventory:1
          ports: [{containerPort: 8080}]
          readinessProbe:
            tcpSocket: {port: 8080}
            periodSeconds: 5
          resources:
            requests: {cpu: 500m, memory: 256Mi}
---
apiVersion: v1
kind: Service
metadata: {name: inventory}
spec:
  selector: {app: inventory}
  ports: [{port: 80, targetPort: 8080}]
