apiVersion: podsim/v1
kind: Scenario
metadata: {name: cronjob-overlap}
spec:
  duration: 3h
  apps:
    - image: "shop/stock-sync:*"
      exit: {after: uniform(2m 4m), code: 0}
  timeline:
    - at: 35m
      note: The supplier's API turns slow.
      app:
        image: "shop/stock-sync:*"
        exit: {after: uniform(40m 50m), code: 0}
    - {at: 1h35m, kubectl: get jobs}
  expect:
    workload: stock-sync
    runningPods: {max: 1}
    succeededPods: {min: 5}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: stock-sync}
spec:
  schedule: "*/10 * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: sync
              image: shop/stock-sync:1
