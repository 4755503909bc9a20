apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: blogs.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Blog, plural: blogs}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [image, replicas]
            properties:
              image: {type: string}
              replicas: {type: integer, minimum: 1}
          status:
            type: object
            properties:
              servedImage: {type: string}
              conditions:
                type: array
                items: {type: object, x-kubernetes-preserve-unknown-fields: true}
