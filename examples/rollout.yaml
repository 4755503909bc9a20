# What does a deploy cost? The pods have a readiness probe, and still requests fail.
# rollout-fixed.yaml has the cure.
apiVersion: podsim/v1
kind: Scenario
metadata: {name: rollout}
spec:
  duration: 1m
  manifests: [k8s/web.yaml]
  apps:
    - {image: "shop/web:*", startup: 8s, wait: 40ms}
  traffic:
    - {service: web, rate: 200/s}
  timeline:
    - {at: 10s, kubectl: "set image deployment/web app=shop/web:2"}
