apiVersion: podsim/v1
kind: Scenario
metadata: {name: canary}
spec:
  duration: 4m
  cluster: {containerStart: 3s}
  apps:
    - {image: "shop/web:*", wait: 30ms, onSigterm: drain}
    # Version 2 passes its probes, and fails one request in five.
    - {image: "shop/web:2", errors: 20%}
  traffic:
    - {service: web, rate: 100/s}
  timeline:
    - {at: 10s, kubectl: "argo rollouts set image web app=shop/web:2"}
    - {at: 25s, kubectl: "argo rollouts get rollout web"}
    - {at: 3m, kubectl: "argo rollouts get rollout web"}
  expect:
    - {errorRate: {max: 1%}}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: web}
spec:
  replicas: 5
  strategy:
    canary:
      maxUnavailable: 0
      steps:
        - setWeight: 20
        - pause: {duration: 1m}
        - setWeight: 60
        - pause: {duration: 1m}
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
