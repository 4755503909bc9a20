apiVersion: podsim/v1
kind: Scenario
metadata: {name: configmap-edit}
spec:
  duration: 8m
  apps:
    - image: "shop/web:*"
      startup: 5s
      onSigterm: drain
      # Its heap grows until it reaches the -Xmx that it was started with.
      memory: {base: 150Mi, heap: {growth: 1Mi/s}}
  traffic:
    - {service: web, rate: 50/s}
  timeline:
    - at: 30s
      kubectl: >-
        patch configmap web -p '{"data": {"JAVA_TOOL_OPTIONS": "-Xmx256m"}}'
    - {at: 2m, kubectl: "get pods"}
    - {at: 7m, kubectl: "get pods"}
  expect: {oomKills: {max: 0}, failed: {max: 0}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web}
data: {JAVA_TOOL_OPTIONS: -Xmx512m}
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
          envFrom:
            - configMapRef: {name: web}
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 512Mi}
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
