apiVersion: podsim/v1
kind: Scenario
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sites.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: sites, kind: Site}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                min: {type: integer, minimum: 1, default: 1}
                max: {type: integer, default: 3}
              x-kubernetes-validations:
                - rule: self.min <= self.max
                  message: min must not exceed max

# The default of max is 3.
---
apiVersion: example.com/v1
kind: Site
metadata:
  name: blog
spec:
  min: 5
