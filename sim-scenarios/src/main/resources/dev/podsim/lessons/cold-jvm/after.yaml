apiVersion: podsim/v1
kind: Scenario
metadata: {name: cold-jvm}
spec:
  duration: 4m
  apps:
    - {image: "shop/orders:*", preset: spring-boot}
  traffic:
    - {service: orders, rate: 1000/s, timeout: 2s}
  timeline:
    - {at: 20s, kubectl: top pods, note: "the pods are warm"}
    - {at: 30s, kubectl: "set image deployment/orders app=shop/orders:2"}
    - {at: 70s, kubectl: top pods}
  expect:
    failed: {max: 0}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders}
spec:
  replicas: 3
  selector:
    matchLabels: {app: orders}
  template:
    metadata:
      labels: {app: orders}
    spec:
      containers:
        - name: app
          image: shop/orders:1
          ports: [{containerPort: 8080}]
          env: [{name: JAVA_TOOL_OPTIONS, value: -Xmx256m}]
          readinessProbe:
            tcpSocket: {port: 8080}
            periodSeconds: 5
          lifecycle:
            preStop: {sleep: {seconds: 8}}
          resources:
            requests: {cpu: 250m, memory: 768Mi}
            limits: {cpu: 2, memory: 768Mi}
---
apiVersion: v1
kind: Service
metadata: {name: orders}
spec:
  selector: {app: orders}
  ports: [{port: 80, targetPort: 8080}]
