apiVersion: example.com/v1
kind: Site
metadata:
  name: blog
spec:
  version: "1"
  size: small
