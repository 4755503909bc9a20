# rollout.yaml, with pods that sleep before SIGTERM and then finish their work. No request fails.
apiVersion: podsim/v1
kind: Scenario
metadata: {name: rollout-fixed}
spec:
  duration: 1m
  manifests: [k8s/web-fixed.yaml]
  apps:
    - {image: "shop/web:*", startup: 8s, wait: 40ms, onSigterm: drain}
  traffic:
    - {service: web, rate: 200/s}
  timeline:
    - {at: 10s, kubectl: "set image deployment/web app=shop/web:2"}
  expect: {failed: {max: 0}}
