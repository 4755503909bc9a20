apiVersion: podsim/v1
kind: Scenario
metadata: {name: jvm-heap}
spec:
  duration: 27h   # from midnight, so two nights
  apps:
    - image: "shop/billing:*"
      startup: 20s
      memory:
        base: 180Mi   # all that is not heap
        heap: {growth: 1Ki/s}
  traffic:
    - {service: billing, rate: 30/m}
  timeline:
    - {at: 1h59m, kubectl: top pods}
    # The invoice run makes garbage fast, for 20 minutes each night.
    - at: 2h
      app: {image: "shop/billing:*", memory: {heap: {growth: 4Mi/s}}}
      note: The invoice run begins.
    - {at: 2h1m, kubectl: top pods}
    - {at: 2h12m, kubectl: get pods}
    - at: 2h20m
      app: {image: "shop/billing:*", memory: {heap: {growth: 1Ki/s}}}
      note: The invoice run ends.
    - {at: 9h, kubectl: get pods, note: in the morning}
    - at: 26h
      app: {image: "shop/billing:*", memory: {heap: {growth: 4Mi/s}}}
      note: The next night, it begins again.
    - at: 26h20m
      app: {image: "shop/billing:*", memory: {heap: {growth: 1Ki/s}}}
      note: It ends.
  expect:
    oomKills: {max: 0}
    failed: {max: 0}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: billing}
spec:
  replicas: 2
  selector:
    matchLabels: {app: billing}
  template:
    metadata:
      labels: {app: billing}
    spec:
      containers:
        - name: app
          image: shop/billing:1
          ports: [{containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
          env:
            - name: JAVA_TOOL_OPTIONS
              value: -XX:MaxRAMPercentage=50
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata: {name: billing}
spec:
  selector: {app: billing}
  ports: [{port: 80, targetPort: 8080}]
