apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  CURRENCY: EUR
  LOG_LEVEL: info
