apiVersion: podsim/v1
kind: Scenario
metadata: {name: statefulset}
spec:
  duration: 2m
  apps:
    - {image: "postgres:*", startup: 5s, onSigterm: drain}
  timeline:
    - {at: 20s, kubectl: "get pods,pvc"}
    - {at: 30s, kubectl: delete pod -l app=db}
    - {at: 1m, kubectl: "get pods,pvc"}
  expect:
    - {workload: db, newPodNames: {max: 0}}
    - {workload: db, during: {from: 1m}, ready: {min: 1}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 1
  serviceName: db
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
    spec:
      containers:
        - name: postgres
          image: postgres:17
          ports: [{containerPort: 5432}]
          readinessProbe:
            tcpSocket: {port: 5432}
            periodSeconds: 5
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata: {name: db}
spec:
  clusterIP: None
  selector: {app: db}
  ports: [{port: 5432}]
