# A cluster to type kubectl at: podsim serve examples/live.yaml --kubeconfig podsim.kubeconfig
# It has traffic and no timeline, so whatever fails is your doing.
apiVersion: podsim/v1
kind: Scenario
metadata: {name: live}
spec:
  manifests: [k8s/web.yaml]
  apps:
    - {image: "shop/web:*", startup: 8s, wait: 40ms}
  traffic:
    - {service: web, rate: 200/s}
