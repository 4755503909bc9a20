apiVersion: podsim/v1
kind: Scenario
metadata: {name: eviction}
spec:
  duration: 14m
  nodes:
    - {name: worker, count: 1, cpu: 4, memory: 4Gi}
  apps:
    - {image: "shop/catalog:*", startup: 10s, memory: {base: 1200Mi}}
    - {image: "shop/exporter:*", memory: {base: 30Mi}}
    # The report keeps all that it reads in memory.
    - image: "shop/report:*"
      memory: {base: 1800Mi, leak: 3Mi/s}
      exit: {after: 8m, code: 0}
  traffic:
    - {service: catalog, rate: 20/s}
  timeline:
    - {at: 5m, kubectl: top pods}
    - {at: 7m30s, kubectl: get pods}
  expect:
    - {workload: catalog, evictions: {max: 0}}
    - {failed: {max: 0}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: catalog}
spec:
  replicas: 1
  selector:
    matchLabels: {app: catalog}
  template:
    metadata:
      labels: {app: catalog}
    spec:
      containers:
        - name: app
          image: shop/catalog:1
          ports: [{containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 1400Mi}
---
apiVersion: v1
kind: Service
metadata: {name: catalog}
spec:
  selector: {app: catalog}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: exporter}
spec:
  replicas: 1
  selector:
    matchLabels: {app: exporter}
  template:
    metadata:
      labels: {app: exporter}
    spec:
      containers:
        - name: exporter
          image: shop/exporter:1
---
apiVersion: batch/v1
kind: Job
metadata: {name: report}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: report
          image: shop/report:1
          resources:
            requests: {cpu: 500m, memory: 2Gi}
