# Three replicas, with 10 connections each. Some requests fail while the database is slow. Then it recovers: with
# all 30 connections busy it still serves 267 queries a second, and 220 arrive. Compare autoscaled.yaml.
apiVersion: podsim/v1
kind: Scenario
metadata: {name: fixed}
spec:
  duration: 8m
  manifests: [shop.yaml]
  apps:
    - image: "shop/checkout:*"
      startup: 10s
      onSigterm: drain
      cpu: {perRequest: 8ms}
      calls: [{database: stock, pool: {min: 10, max: 10, acquireTimeout: 1s}}]
  databases:
    # Every order updates the same row, so each query that waits for its lock slows the others.
    - {name: stock, cores: 1, query: 2ms, contention: 0.03, maxConnections: 200}
  traffic:
    - service: checkout
      steps: [{at: 0s, rate: 50/s}, {at: 30s, rate: 220/s, ramp: 30s}]   # a sale begins
  timeline:
    - {at: 4m, database: {name: stock, query: 3ms}}                       # a backup runs for 30s
    - {at: 4m30s, database: {name: stock, query: 2ms}}
