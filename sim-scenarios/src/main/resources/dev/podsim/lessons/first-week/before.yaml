apiVersion: podsim/v1
kind: Scenario
metadata: {name: first-week}
spec:
  # t=0 is the midnight at which Monday begins.
  duration: 7d
  cluster: {endpointPropagation: uniform(1s 2s)}
  apps:
    - image: "renewals:*"
      startup: 40s
      cpu: {perRequest: 20ms}
      wait: 200ms
      memory: {base: 170Mi, heap: {growth: 21Mi/h}}
      onSigterm: exit
      calls:
        - database: domains
          pool: {min: 10, max: 10, acquireTimeout: 2s}
  databases:
    # Renewals lock the same rows, so each query that waits slows the others.
    - name: domains
      cores: 1
      query: 10ms
      contention: 0.03
      maxConnections: 200
  traffic:
    # It is quiet, except for a batch of orders around ten each morning.
    - service: renewals
      steps:
        - {at: 0s, rate: 45/m}
        - {at: 9h55m, rate: 10/s}
        - {at: 10h5m, rate: 45/m}
        - {at: 1d9h55m, rate: 10/s}
        - {at: 1d10h5m, rate: 45/m}
        - {at: 2d9h55m, rate: 10/s}
        - {at: 2d10h5m, rate: 45/m}
        - {at: 3d9h55m, rate: 10/s}
        - {at: 3d10h5m, rate: 45/m}
        - {at: 4d9h55m, rate: 10/s}
        - {at: 4d10h5m, rate: 45/m}
        # Friday: a day on which many domains expire.
        - {at: 4d14h, rate: 58/s, ramp: 2m}
        - {at: 4d14h15m, rate: 45/m}
        - {at: 5d9h55m, rate: 10/s}
        - {at: 5d10h5m, rate: 45/m}
        - {at: 6d9h55m, rate: 10/s}
        - {at: 6d10h5m, rate: 45/m}
  timeline:
    - {at: 10h, kubectl: "set image deploy/renewals app=renewals:2"}
    - {at: 1d8h, kubectl: "get pods", note: Tuesday morning}
    - {at: 1d10h, kubectl: "set image deploy/renewals app=renewals:3"}
    - {at: 2d10h, kubectl: "set image deploy/renewals app=renewals:4"}
    - {at: 3d10h, kubectl: "set image deploy/renewals app=renewals:5"}
    - {at: 4d10h, kubectl: "set image deploy/renewals app=renewals:6"}
    - {at: 4d14h12m, kubectl: "get hpa", note: Friday's rush}
    - {at: 5d10h, kubectl: "set image deploy/renewals app=renewals:7"}
    - {at: 6d10h, kubectl: "set image deploy/renewals app=renewals:8"}
  expect:
    - {failed: {max: 0}, restarts: {max: 0}}
    - {p90: {max: 1s}, during: {from: 4d14h, to: 4d14h15m}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: renewals}
data:
  JAVA_TOOL_OPTIONS: -XX:MaxRAMPercentage=75
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: renewals}
spec:
  replicas: 2
  selector:
    matchLabels: {app: renewals}
  template:
    metadata:
      labels: {app: renewals}
    spec:
      terminationGracePeriodSeconds: 30
      containers:
        - name: app
          image: renewals:1
          ports: [{containerPort: 8080}]
          envFrom:
            - configMapRef: {name: renewals}
          resources:
            requests: {cpu: 250m, memory: 384Mi}
            limits: {cpu: 1, memory: 512Mi}
          startupProbe:
            httpGet: {path: /live, port: 8080}
            periodSeconds: 5
            failureThreshold: 24
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
            failureThreshold: 3
          livenessProbe:
            httpGet: {path: /live, port: 8080}
            periodSeconds: 10
            failureThreshold: 3
---
apiVersion: v1
kind: Service
metadata: {name: renewals}
spec:
  selector: {app: renewals}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: renewals}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: renewals}
  minReplicas: 2
  maxReplicas: 12
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
