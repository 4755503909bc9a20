apiVersion: podsim/v1
kind: Scenario
metadata: {name: hpa-no-requests}
spec:
  duration: 7m
  apps:
    # One thread, so a pod can use one core and no more.
    - image: "shop/web:*"
      startup: 5s
      threads: 1
      queue: 25
      cpu: {perRequest: 20ms}
  traffic:
    - service: web
      steps:
        - {at: 0s, rate: 25/s}
        - {at: 1m, rate: 140/s, ramp: 3m}
  timeline:
    - {at: 5m, kubectl: top pods}
    - {at: 5m, kubectl: get hpa}
  expect:
    - {errorRate: {max: 0.1%}}
    - {workload: web, during: {from: 5m}, ready: {min: 4}}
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
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
          resources:
            requests: {cpu: 800m, memory: 128Mi}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
