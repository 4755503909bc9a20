# autoscaled.yaml with at most 6 pods of 2 connections each. Requests wait in the pods, where waiting slows no one
# else, and with 12 queries at once the database serves 250 a second even during the backup.
apiVersion: podsim/v1
kind: Scenario
metadata: {name: capped}
spec:
  duration: 8m
  manifests: [shop.yaml]
  apps:
    - image: "shop/checkout:*"
      startup: 10s
      onSigterm: drain
      cpu: {perRequest: 8ms}
      calls: [{database: stock, pool: {min: 2, max: 2, acquireTimeout: 1s}}]
  databases:
    # Every order updates the same row, so each query that waits for its lock slows the others.
    - {name: stock, cores: 1, query: 2ms, contention: 0.03, maxConnections: 200}
  traffic:
    - service: checkout
      steps: [{at: 0s, rate: 50/s}, {at: 30s, rate: 220/s, ramp: 30s}]   # a sale begins
  timeline:
    - {at: 4m, database: {name: stock, query: 3ms}}                       # a backup runs for 30s
    - {at: 4m30s, database: {name: stock, query: 2ms}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: checkout}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: checkout}
  minReplicas: 3
  maxReplicas: 6
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}
