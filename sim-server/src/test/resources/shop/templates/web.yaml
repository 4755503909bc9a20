apiVersion: v1
kind: Secret
metadata: {name: {{ .Release.Name }} }
stringData: {password: "hunter-{{ .Values.tag }}"}
---
apiVersion: v1
kind: Service
metadata: {name: {{ .Release.Name }} }
spec:
  selector: {app: {{ .Release.Name }} }
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ .Release.Name }} }
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: {{ .Release.Name }} }
  template:
    metadata:
      labels: {app: {{ .Release.Name }} }
    spec:
      containers:
        - name: app
          image: "shop/store:{{ .Values.tag }}"
          ports: [{containerPort: 8080}]
          envFrom: [{secretRef: {name: {{ .Release.Name }} }}]
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
