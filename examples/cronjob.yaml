# An hourly report that takes 40 to 80 minutes. Forbid keeps runs from overlapping, but only postpones the one that is
# blocked. With startingDeadlineSeconds, a run that would start over 10 minutes late is skipped instead.
apiVersion: podsim/v1
kind: Scenario
metadata: {name: cronjob}
spec:
  duration: 1d
  apps:
    - {image: "shop/report:*", exit: {after: uniform(40m 80m), code: 0}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: "@hourly"
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 600
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: shop/report:1
              resources: {requests: {cpu: 500m, memory: 256Mi}}
