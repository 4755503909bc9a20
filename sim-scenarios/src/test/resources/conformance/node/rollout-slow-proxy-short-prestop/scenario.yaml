# A 2s preStop sleep covers only two of the three seconds of propagation.
apiVersion: podsim/v1
kind: Scenario
metadata: {name: rollout-slow-proxy-short-prestop}
spec:
  duration: 42s
  start: steady
  nodes:
    - {name: worker, count: 1, cpu: 2, memory: 16Gi}
  cluster: {imagePull: 0s, containerStart: 600ms, endpointPropagation: 3050ms, minSyncPeriod: 0s}
  apps:
    - {image: 'lab/web:*', onSigterm: drain, wait: 20ms}
    - {image: 'lab/web:2', startup: 3s}
  traffic:
    - {service: web, rate: 50/s, arrivals: uniform, connections: perRequest, timeout: 2s, retries: 0}
  timeline:
    - {at: 2s, kubectl: 'set image deployment/web app=lab/web:2'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 4
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: app
          image: lab/web:1
          ports:
            - {containerPort: 8080}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
          lifecycle:
            preStop:
              sleep: {seconds: 2}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports:
    - {port: 80, targetPort: 8080}
