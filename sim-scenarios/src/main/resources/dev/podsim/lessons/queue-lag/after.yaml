apiVersion: podsim/v1
kind: Scenario
metadata: {name: queue-lag}
spec:
  duration: 10m
  apps:
    # A message takes little CPU, and a long wait for the mail server.
    - image: "shop/mailer:*"
      startup: 5s
      onSigterm: drain
      consumes: emails
      threads: 4
      cpu: {perRequest: 2ms}
      wait: 200ms
  queues:
    - name: emails
      steps:
        - {at: 0s, rate: 20/s}
        - {at: 1m, rate: 100/s, ramp: 1m}
  timeline:
    - {at: 5m, kubectl: top pods}
    - {at: 5m, kubectl: get hpa}
  expect: {queue: emails, lag: {max: 3000}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: mailer}
spec:
  replicas: 2
  selector:
    matchLabels: {app: mailer}
  template:
    metadata:
      labels: {app: mailer}
    spec:
      containers:
        - name: mailer
          image: shop/mailer:1
          resources:
            requests: {cpu: 250m, memory: 128Mi}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: mailer}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: mailer}
  minReplicaCount: 2
  maxReplicaCount: 10
  triggers:
    - type: rabbitmq
      metadata: {queueName: emails, mode: QueueLength, value: "50"}
