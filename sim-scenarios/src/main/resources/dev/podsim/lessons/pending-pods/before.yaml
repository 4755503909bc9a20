apiVersion: podsim/v1
kind: Scenario
metadata: {name: pending-pods}
spec:
  duration: 9m
  nodes:
    - name: worker
      count: 2
      cpu: 2
      memory: 8Gi
  apps:
    - image: "shop/web:*"
      startup: 5s
      threads: 1
      queue: 25
      cpu: {perRequest: 40ms}
  traffic:
    - service: web
      steps:
        - {at: 0s, rate: 35/s}
        - {at: 1m, rate: 130/s, ramp: 2m}
  timeline:
    - {at: 3m30s, kubectl: get deployments}
    - {at: 8m, kubectl: get pods}
    - {at: 8m, kubectl: get nodes}
  expect:
    - {errorRate: {max: 1%}}
    - {workload: web, during: {from: 8m}, pendingPods: {max: 0}}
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
          resources:
            requests: {cpu: 1, memory: 512Mi}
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
  minReplicas: 3
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
