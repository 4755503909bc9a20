apiVersion: podsim/v1
kind: Scenario
metadata: {name: drift}
spec:
  duration: 15m
  apps:
    - image: "shop/web:*"
      startup: 5s
      threads: 1
      queue: 25
      onSigterm: drain
      cpu: {perRequest: 20ms}
  traffic:
    - service: web
      steps:
        - {at: 0s, rate: 10/s}
        - {at: 8m, rate: 90/s, ramp: 2m}   # the busy hour begins
  timeline:
    # Someone wants all the logs in one pod, and forgets to scale back.
    - {at: 1m, kubectl: scale deployment/web --replicas=1}
    - {at: 2m, kubectl: get deployments}
    - {at: 11m, kubectl: get deployments}
  expect:
    - {workload: web, during: {from: 5m}, replicas: {min: 4}}
    - {failed: {max: 0}}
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
