# Two mistakes, which the API server would reject too.
apiVersion: podsim/v1
kind: Scenario
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  restartPolcy: Never
  containers:
    - {name: app, image: "shop/web:1", env: [{name: PORT, value: 8080}]}
