# What the requests of DifferentialTest are made of. A body is a subject's `base` with some of its `valid` fragments laid
# over it, and now and then an `invalid` one. Only the real server decides what is accepted: these names set the odds.
metadata:
  valid:
  - {labels: {tier: web}}
  - {labels: {tier: db, track: stable}}
  - {labels: {example.com/team: "7"}}
  - {labels: {track: null}}
  - {labels: {empty: ""}}
  - {annotations: {note: first}}
  - {annotations: {note: "second <é>", example.com/owner: shop}}
  - {annotations: null}
  - {finalizers: [example.com/a]}
  - {finalizers: [example.com/b, example.com/a]}
  - {finalizers: []}
  - {finalizers: null}
  - {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: one, uid: 00000000-0000-4000-8000-000000000001}]}
  - ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: two, uid: 00000000-0000-4000-8000-000000000002, controller: true, blockOwnerDeletion: true}
  - {ownerReferences: [{apiVersion: v1, kind: Secret, name: three, uid: not-a-uuid, controller: false}]}
  invalid:
  - {labels: {"bad key": x}}
  - {labels: {tier: "bad value"}}
  - {annotations: {"/": x}}
  - {finalizers: [plain]}
  - {finalizers: ["bad finalizer"]}
  - {finalizers: [orphan, foregroundDeletion]}
  - {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: one}]}
  - ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: one, uid: 00000000-0000-4000-8000-000000000001, controller: true}
    - {apiVersion: v1, kind: ConfigMap, name: two, uid: 00000000-0000-4000-8000-000000000002, controller: true}
  - {namespace: elsewhere}
  - {name: other}
  - {uid: 00000000-0000-4000-8000-000000000009}
  - {resourceVersion: "1"}
  - {generation: 7}
  - {deletionTimestamp: "2020-01-01T00:00:00Z"}
  - {deletionGracePeriodSeconds: 5}
  - {managedFields: [{}]}
  - {managedFields: []}
  - {creationTimestamp: null}
  strategic:
  - {labels: {$patch: replace, only: this}}
  - {$deleteFromPrimitiveList/finalizers: [example.com/a]}
  - {$setElementOrder/finalizers: [example.com/a, example.com/b], finalizers: [example.com/b]}
  - {ownerReferences: [{$patch: delete, uid: 00000000-0000-4000-8000-000000000001}]}
  - {labels: {$patch: unknown}}

podSpec:
  valid:
  - {containers: [{name: app, image: "web:2"}]}
  - {containers: [{name: app, image: web}]}
  - {containers: [{name: app, image: "web:1"}, {name: proxy, image: "proxy:1"}]}
  - {containers: [{name: app, image: "web:1", env: [{name: A, value: "1"}, {name: B, value: ""}]}]}
  - {containers: [{name: app, image: "web:1", env: [{name: C, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: A, value: "2"}]}]}
  - {containers: [{name: app, image: "web:1", envFrom: [{configMapRef: {name: a, optional: true}}]}]}
  - {containers: [{name: app, image: "web:1", ports: [{containerPort: 8080, name: http}]}]}
  - {containers: [{name: app, image: "web:1", ports: [{containerPort: 53, protocol: UDP}, {containerPort: 443}]}]}
  - {containers: [{name: app, image: "web:1", resources: {requests: {cpu: 0.5, memory: 1024Mi}}}]}
  - {containers: [{name: app, image: "web:1", resources: {limits: {cpu: 1000m, memory: 1Gi}}}]}
  - {containers: [{name: app, image: "web:1", readinessProbe: {httpGet: {port: 8080}}}]}
  - {containers: [{name: app, image: "web:1", livenessProbe: {tcpSocket: {port: http}, periodSeconds: 5, initialDelaySeconds: 0}}]}
  - {containers: [{name: app, image: "web:1", startupProbe: {grpc: {port: 9000}}}]}
  - {containers: [{name: app, image: "web:1", lifecycle: {preStop: {sleep: {seconds: 5}}}}]}
  - {containers: [{name: app, image: "web:1", command: [sh], args: [-c, run], stdin: false}]}
  - {containers: [{name: app, image: "web:1", securityContext: {runAsNonRoot: true, capabilities: {drop: [ALL]}}}]}
  - {containers: [{name: app, image: "web:1", volumeMounts: [{name: tmp, mountPath: /tmp}]}], volumes: [{name: tmp, emptyDir: {}}]}
  - {volumes: [{name: conf, configMap: {name: a}}, {name: keys, secret: {secretName: a}}]}
  - {volumes: [{name: info, projected: {sources: [{downwardAPI: {items: [{path: labels, fieldRef: {fieldPath: metadata.labels}}]}}]}}, {name: host, hostPath: {path: /var}}]}
  - {initContainers: [{name: init, image: "init:1"}]}
  - {initContainers: [{name: side, image: "side:1", restartPolicy: Always}]}
  - {terminationGracePeriodSeconds: 0}
  - {terminationGracePeriodSeconds: 60}
  - {nodeSelector: {disk: ssd}}
  - {nodeName: worker-9}
  - {serviceAccountName: robot}
  - {tolerations: [{key: gpu, operator: Exists}]}
  - {tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 10}]}
  - {imagePullSecrets: [{name: registry}]}
  - {priorityClassName: system-cluster-critical}
  - {schedulingGates: [{name: example.com/wait}]}
  - {securityContext: {fsGroup: 2000}}
  - {hostNetwork: true}
  - {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]}
  - {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {}}]}}}
  invalid:
  - {containers: []}
  - {containers: [{name: Bad_Name, image: web}]}
  - {containers: [{name: app, image: ""}]}
  - {containers: [{name: twin, image: web}, {name: twin, image: web}]}
  - {containers: [{name: app, image: web, ports: [{containerPort: 70000}]}]}
  - {containers: [{name: app, image: web, env: [{name: A, value: "1"}, {name: A, value: "2"}]}]}
  - {containers: [{name: app, image: web, resources: {requests: {cpu: 2}, limits: {cpu: 1}}}]}
  - {containers: [{name: app, image: web, resources: {requests: {cpu: much}}}]}
  - {containers: [{name: app, image: web, readinessProbe: {periodSeconds: 1}}]}
  - {containers: [{name: app, image: web, volumeMounts: [{name: missing, mountPath: /x}]}]}
  - {containers: [{name: app, image: web, imagePullPolicy: Sometimes}]}
  - {restartPolicy: OnFailure}
  - {restartPolicy: Always}
  - {activeDeadlineSeconds: 100}
  - {priorityClassName: missing}
  - {priority: 5}
  - {dnsPolicy: None}
  - {tolerations: [{operator: Equal, value: x}]}
  strategic:
  - {containers: [{name: proxy, $patch: delete}]}
  - {containers: [{name: app, env: [{name: A, $patch: delete}]}]}
  - {containers: [{name: app, env: [{name: Z, value: z}]}]}
  - {containers: [{name: only, image: "only:1"}, {$patch: replace}]}
  - {$setElementOrder/containers: [{name: proxy}, {name: app}], containers: [{name: proxy, image: "proxy:2"}]}
  - {containers: [{image: nameless}]}
  - {volumes: [{name: tmp, $retainKeys: [name, configMap], configMap: {name: b}}]}

subjects:
- kind: ConfigMap
  apiVersion: v1
  plural: configmaps
  base: {data: {a: "1"}}
  valid:
  - {data: {a: "2"}}
  - {data: {b: x, app.conf: "line\nline"}}
  - {data: {a: null}}
  - {data: {}}
  - {data: null}
  - {binaryData: {bin: AQID}}
  - {immutable: false}
  invalid:
  - {immutable: true}
  - {data: {"bad/key": x}}
  - {data: {a: 1}}
  - {binaryData: {a: AQID}}
  - {binaryData: {bin: "not base64"}}
  strategic:
  - {data: {$patch: replace, z: z}}
  - {data: {$patch: delete}}

- kind: Secret
  apiVersion: v1
  plural: secrets
  fieldSelectors: [type=Opaque, type!=Opaque]
  base: {data: {a: MQ==}}
  valid:
  - {data: {a: Mg==}}
  - {data: {b: ""}}
  - {data: null}
  - {stringData: {a: plain}}
  - {stringData: {c: more}}
  - {type: Opaque}
  - {type: example.com/own}
  invalid:
  - {immutable: true}
  - {type: kubernetes.io/tls}
  - {type: kubernetes.io/basic-auth, stringData: {username: me}}
  - {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: "not json"}}
  - {type: kubernetes.io/service-account-token}
  - {data: {a: "!"}}
  - {stringData: {"bad key": x}}

- kind: Service
  apiVersion: v1
  plural: services
  fieldSelectors: [spec.type=ClusterIP, spec.clusterIP=None]
  base: {spec: {selector: {app: web}, ports: [{name: http, port: 80}]}}
  valid:
  - {spec: {ports: [{name: http, port: 80, targetPort: 8080}]}}
  - {spec: {ports: [{name: http, port: 80, targetPort: web}, {name: https, port: 443, appProtocol: https}]}}
  - {spec: {ports: [{name: dns, port: 53, protocol: UDP}]}}
  - {spec: {selector: {app: api, tier: web}}}
  - {spec: {selector: null}}
  - {spec: {type: NodePort}}
  - {spec: {type: LoadBalancer}}
  - {spec: {type: LoadBalancer, externalTrafficPolicy: Local}}
  - {spec: {type: ClusterIP}}
  - {spec: {type: ExternalName, externalName: db.example.com}}
  - {spec: {clusterIP: None}}
  - {spec: {sessionAffinity: ClientIP}}
  - {spec: {sessionAffinity: None}}
  - {spec: {publishNotReadyAddresses: true}}
  - {spec: {internalTrafficPolicy: Local}}
  - {spec: {trafficDistribution: PreferClose}}
  invalid:
  - {spec: {ports: []}}
  - {spec: {ports: [{port: 80}, {port: 81}]}}
  - {spec: {ports: [{name: a, port: 80}, {name: b, port: 80}]}}
  - {spec: {ports: [{name: http, port: 0}]}}
  - {spec: {ports: [{name: http, port: 80, nodePort: 80}]}}
  - {spec: {type: Other}}
  - {spec: {type: ExternalName}}
  - {spec: {clusterIP: 192.0.2.1}}
  - {spec: {clusterIP: ""}}
  - {spec: {externalTrafficPolicy: Local}}
  strategic:
  - {spec: {ports: [{port: 443, $patch: delete}]}}
  - {spec: {ports: [{port: 9090, name: metrics}]}}
  status:
  - {loadBalancer: {ingress: [{ip: 192.0.2.7}]}}
  - {loadBalancer: {ingress: [{hostname: lb.example.com}]}}
  - {loadBalancer: {}}
  - {conditions: [{type: Ready, status: "True", reason: Fine, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]}

- kind: Pod
  apiVersion: v1
  plural: pods
  podSpec: spec
  fieldSelectors: [status.phase=Pending, spec.nodeName=worker-9, "spec.nodeName=", spec.restartPolicy!=Always]
  base: {spec: {containers: [{name: app, image: "web:1"}]}}
  valid:
  - {spec: {containers: [{name: app, image: "web:3"}]}}
  - {spec: {nodeName: worker-9}}
  - {spec: {activeDeadlineSeconds: 50}}
  - {spec: {schedulingGates: null}}
  invalid:
  - {spec: {activeDeadlineSeconds: 0}}
  status:
  - {phase: Running}
  - {phase: Succeeded}
  - {phase: Failed, reason: Evicted, message: low on memory}
  - {conditions: [{type: example.com/gate, status: "True"}]}
  - {conditions: [{type: Ready, status: "False", reason: Waiting, lastTransitionTime: "2020-01-01T00:00:00Z"}]}
  - {podIP: 192.0.2.9, podIPs: [{ip: 192.0.2.9}]}

- kind: Deployment
  apiVersion: apps/v1
  plural: deployments
  podSpec: spec.template.spec
  scales: true
  base:
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "web:1"}]}}
  valid:
  - {spec: {replicas: 0}}
  - {spec: {replicas: 3}}
  - {spec: {replicas: null}}
  - {spec: {paused: true}}
  - {spec: {paused: false}}
  - {spec: {minReadySeconds: 5, revisionHistoryLimit: 2}}
  - {spec: {strategy: {type: Recreate}}}
  - {spec: {strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}}}
  - {spec: {template: {metadata: {annotations: {restarted: "1"}}}}}
  - {spec: {template: {metadata: {labels: {version: v2}}}}}
  invalid:
  - {spec: {replicas: -1}}
  - {spec: {replicas: "2"}}
  - {spec: {selector: {matchLabels: {app: other}}}}
  - {spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}}
  - {spec: {strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0}}}}
  - {spec: {minReadySeconds: 700}}
  strategic:
  - {spec: {strategy: {$retainKeys: [type], type: Recreate}}}
  status:
  - {replicas: 2, updatedReplicas: 2, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1}
  - {replicas: 3}
  - {replicas: -1}
  - {replicas: 1, readyReplicas: 2}
  - {conditions: [{type: Available, status: "True", reason: Fine, message: fine, lastUpdateTime: "2020-01-01T00:00:00Z", lastTransitionTime: "2020-01-01T00:00:00Z"}]}

- kind: StatefulSet
  apiVersion: apps/v1
  plural: statefulsets
  podSpec: spec.template.spec
  scales: true
  base:
    spec:
      serviceName: db
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: "web:1"}]}}
  valid:
  - {spec: {replicas: 0}}
  - {spec: {replicas: 3}}
  - {spec: {podManagementPolicy: Parallel}}
  - {spec: {updateStrategy: {type: OnDelete}}}
  - {spec: {updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}}}
  - {spec: {updateStrategy: {type: RollingUpdate}}}
  - {spec: {minReadySeconds: 5}}
  - {spec: {revisionHistoryLimit: 3}}
  - {spec: {ordinals: {start: 1}}}
  - {spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}}}
  - {spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}}
  invalid:
  - {spec: {replicas: -1}}
  - {spec: {serviceName: other}}
  - {spec: {podManagementPolicy: Random}}
  - {spec: {updateStrategy: {rollingUpdate: {partition: -1}}}}
  - {spec: {selector: {matchLabels: {app: other}}}}
  status:
  - {replicas: 2, readyReplicas: 1, currentRevision: db-1, updateRevision: db-2}
  - {replicas: 1, availableReplicas: 1, readyReplicas: 1, collisionCount: 0}
  - {replicas: 1, readyReplicas: 2}

- kind: Job
  apiVersion: batch/v1
  plural: jobs
  podSpec: spec.template.spec
  fieldSelectors: [status.successful=0]
  base: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: "web:1"}]}}}}
  valid:
  - {spec: {parallelism: 2}}
  - {spec: {completions: 3}}
  - {spec: {completions: 4, parallelism: 4, completionMode: Indexed}}
  - {spec: {backoffLimit: 0}}
  - {spec: {suspend: true}}
  - {spec: {suspend: false}}
  - {spec: {activeDeadlineSeconds: 60}}
  - {spec: {ttlSecondsAfterFinished: 600}}
  - {spec: {template: {metadata: {labels: {app: batch}}}}}
  - {spec: {podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [1]}}]}}}
  - {spec: {manualSelector: true, selector: {matchLabels: {app: own}}, template: {metadata: {labels: {app: own}}}}}
  invalid:
  - {spec: {parallelism: -1}}
  - {spec: {completionMode: Indexed, parallelism: 2}}
  - {spec: {backoffLimitPerIndex: 1}}
  - {spec: {selector: {matchLabels: {app: own}}}}
  status:
  - {active: 1, startTime: "2020-01-01T00:00:00Z"}
  - {failed: 1}
  - {succeeded: 1, ready: 0}
  - {active: -1}
  - {conditions: [{type: Complete, status: "True"}]}

- kind: Namespace
  apiVersion: v1
  plural: namespaces
  clusterScoped: true
  fieldSelectors: [status.phase=Active, status.phase=Terminating]
  base: {}
  valid:
  - {spec: {}}
  - {metadata: {labels: {istio-injection: enabled}}}
  invalid:
  - {spec: {finalizers: [example.com/keep]}}
  - {spec: {finalizers: []}}
  - {metadata: {labels: {kubernetes.io/metadata.name: other}}}
  status:
  - {phase: Active}
  - {phase: Terminating}
  - {conditions: [{type: Checked, status: "True", lastTransitionTime: "2020-01-01T00:00:00Z"}]}

- kind: Lease
  apiVersion: coordination.k8s.io/v1
  plural: leases
  base: {spec: {holderIdentity: one, leaseDurationSeconds: 15}}
  valid:
  - {spec: {holderIdentity: two, leaseTransitions: 1}}
  - {spec: {holderIdentity: ""}}
  - {spec: {holderIdentity: null}}
  - {spec: {leaseTransitions: 0}}
  - {spec: {renewTime: "2020-01-01T00:00:00.123456Z"}}
  - {spec: {acquireTime: "2020-01-01T02:00:00.000000+02:00"}}
  invalid:
  - {spec: {leaseDurationSeconds: 0}}
  - {spec: {leaseTransitions: -1}}
  - {spec: {renewTime: "2020-01-01T00:00:00Z"}}
  - {spec: {renewTime: yesterday}}

- kind: ServiceAccount
  apiVersion: v1
  plural: serviceaccounts
  base: {}
  valid:
  - {automountServiceAccountToken: false}
  - {imagePullSecrets: [{name: registry}]}
  - {imagePullSecrets: []}
  - {secrets: [{name: a}]}
  - {secrets: [{name: b}, {name: a}]}
  invalid:
  - {secrets: [{name: a, namespace: other, kind: Secret}]}
  - {automountServiceAccountToken: "no"}
  strategic:
  - {secrets: [{name: a, $patch: delete}]}

- kind: Role
  apiVersion: rbac.authorization.k8s.io/v1
  plural: roles
  base: {rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
  valid:
  - {rules: [{apiGroups: [apps], resources: [deployments], verbs: ["*"]}, {apiGroups: [""], resources: [secrets], resourceNames: [a], verbs: [get]}]}
  - {rules: []}
  - {rules: null}
  invalid:
  - {rules: [{apiGroups: [""], resources: [pods]}]}
  - {rules: [{resources: [pods], verbs: [get]}]}
  - {rules: [{nonResourceURLs: [/healthz], verbs: [get]}]}

- kind: RoleBinding
  apiVersion: rbac.authorization.k8s.io/v1
  plural: rolebindings
  base: {roleRef: {kind: Role, name: reader}, subjects: [{kind: ServiceAccount, name: robot}]}
  valid:
  - {subjects: [{kind: User, name: someone}, {kind: Group, name: team}]}
  - {subjects: [{kind: ServiceAccount, name: other, namespace: default}]}
  - {subjects: null}
  - {roleRef: {apiGroup: rbac.authorization.k8s.io}}
  invalid:
  - {roleRef: {kind: ClusterRole}}
  - {roleRef: {kind: Other}}
  - {subjects: [{kind: Robot, name: x}]}
  - {subjects: [{kind: User}]}

- kind: DaemonSet
  apiVersion: apps/v1
  plural: daemonsets
  podSpec: spec.template.spec
  base:
    spec:
      selector: {matchLabels: {app: agent}}
      template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: app, image: "web:1"}]}}
  valid:
  - {spec: {minReadySeconds: 5}}
  - {spec: {updateStrategy: {type: OnDelete}}}
  - {spec: {updateStrategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}}}
  invalid:
  - {spec: {updateStrategy: {rollingUpdate: {maxUnavailable: 1, maxSurge: 1}}}}
  - {spec: {selector: {matchLabels: {app: other}}}}
  status:
  - {desiredNumberScheduled: 2, numberReady: 1}
  - {numberReady: -1}

- kind: CronJob
  apiVersion: batch/v1
  plural: cronjobs
  podSpec: spec.jobTemplate.spec.template.spec
  base:
    spec:
      schedule: "0 3 * * *"
      jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: "web:1"}]}}}}
  valid:
  - {spec: {schedule: "@hourly"}}
  - {spec: {suspend: true}}
  - {spec: {concurrencyPolicy: Forbid, startingDeadlineSeconds: 60}}
  - {spec: {timeZone: Europe/Paris}}
  - {spec: {jobTemplate: {metadata: {labels: {app: nightly}}, spec: {backoffLimit: 1}}}}
  invalid:
  - {spec: {schedule: often}}
  - {spec: {timeZone: Nowhere}}
  - {spec: {successfulJobsHistoryLimit: -1}}
  status:
  - {lastScheduleTime: "2020-01-01T00:00:00Z"}

- kind: Ingress
  apiVersion: networking.k8s.io/v1
  plural: ingresses
  base:
    spec:
      rules: [{host: shop.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]
  valid:
  - {spec: {ingressClassName: nginx}}
  - {spec: {tls: [{hosts: [shop.example.com], secretName: a}]}}
  - {spec: {defaultBackend: {service: {name: web, port: {name: http}}}}}
  invalid:
  - {spec: {rules: []}}
  - {spec: {rules: [{host: Bad_Host}]}}
  - {spec: {defaultBackend: {service: {name: web}}}}
  status:
  - {loadBalancer: {ingress: [{ip: 192.0.2.7}]}}

- kind: PodDisruptionBudget
  apiVersion: policy/v1
  plural: poddisruptionbudgets
  base: {spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}
  valid:
  - {spec: {minAvailable: 50%}}
  - {spec: {minAvailable: null, maxUnavailable: 0}}
  - {spec: {selector: {matchLabels: {tier: db}}}}
  - {spec: {unhealthyPodEvictionPolicy: AlwaysAllow}}
  invalid:
  - {spec: {maxUnavailable: 1}}
  - {spec: {minAvailable: 120%}}
  status:
  - {currentHealthy: 2, desiredHealthy: 1, disruptionsAllowed: 1, expectedPods: 2}

- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  plural: horizontalpodautoscalers
  base: {spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
  valid:
  - {spec: {minReplicas: 2}}
  - {spec: {metrics: [{type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 1024Mi}}}]}}
  - {spec: {metrics: [{type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: 10}}}]}}
  - {spec: {behavior: {scaleDown: {stabilizationWindowSeconds: 60}}}}
  invalid:
  - {spec: {minReplicas: 9}}
  - {spec: {metrics: [{type: Resource}]}}
  status:
  - {currentReplicas: 2, desiredReplicas: 3}

- kind: PersistentVolumeClaim
  apiVersion: v1
  plural: persistentvolumeclaims
  base: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  valid:
  - {spec: {storageClassName: fast}}
  - {spec: {resources: {requests: {storage: 1024Mi}}}}
  - {spec: {volumeMode: Filesystem}}
  invalid:
  - {spec: {accessModes: [ReadWriteMany]}}
  - {spec: {accessModes: []}}
  - {spec: {resources: {requests: {storage: 2Gi}}}}
  status:
  - {phase: Pending}

# GROUP stands for the episode's own API group, and NAME for the definition's plural.
- kind: CustomResourceDefinition
  apiVersion: apiextensions.k8s.io/v1
  plural: customresourcedefinitions
  clusterScoped: true
  base:
    spec:
      group: GROUP
      scope: Namespaced
      names: {plural: NAME, kind: KindNAME}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  valid:
  - {spec: {names: {shortNames: [xNAME], categories: [all]}}}
  - {spec: {names: {singular: oneNAME}}}
  - {spec: {conversion: {strategy: None}, preserveUnknownFields: false}}
  - {spec: {versions: [{name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}
  - spec:
      versions:
      - name: v1
        served: true
        storage: true
        additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]
        schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer, minimum: 1, default: 2}}}}}}
  - spec:
      versions:
      - {name: v1, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
      - {name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  invalid:
  - {spec: {scope: Cluster}}
  - {spec: {scope: Global}}
  - {spec: {group: nodots}}
  - {spec: {names: {kind: ""}}}
  - {spec: {versions: []}}
  - {spec: {versions: [{name: v3, served: true, storage: true}]}}
  - {spec: {versions: [{name: v1, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}]}}
  - {spec: {versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {}}}}}]}}
  - {spec: {versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {count: {type: integer, default: x}}}}}]}}
  - {spec: {preserveUnknownFields: true}}

- kind: Widget
  apiVersion: GROUP/v1
  plural: widgets
  scales: true
  fieldSelectors: [spec.color=red, spec.color!=red]
  version:
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .status.selector}
    selectableFields: [{jsonPath: .spec.color}]
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [size]
            properties:
              size: {type: integer, minimum: 1, maximum: 10}
              replicas: {type: integer, default: 1}
              color: {type: string, enum: [red, green], default: green}
              code: {type: string, pattern: "^[a-z]+$", maxLength: 5}
              ratio: {type: number}
              port: {x-kubernetes-int-or-string: true}
              note: {type: string, nullable: true}
              since: {type: string, format: date-time}
              tags: {type: array, x-kubernetes-list-type: set, maxItems: 3, items: {type: string}}
              steps: {type: array, items: {type: string}}
              settings: {type: object, additionalProperties: {type: string}}
              match: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}
              extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
              limits: {type: object, properties: {low: {type: integer}, high: {type: integer, default: 9}}}
              parts:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items: {type: object, required: [name], properties: {name: {type: string}, count: {type: integer, default: 1}, hint: {type: string}}}
          status:
            type: object
            properties:
              replicas: {type: integer}
              selector: {type: string}
              phase: {type: string, enum: [Ready, Failed]}
              conditions:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
                items: {type: object, required: [type, status], properties: {type: {type: string}, status: {type: string}}}
  base: {spec: {size: 1}}
  valid:
  - {spec: {size: 5}}
  - {spec: {replicas: 3}}
  - {spec: {color: red}}
  - {spec: {color: null}}
  - {spec: {code: abc, ratio: 0.5}}
  - {spec: {port: 80}}
  - {spec: {port: http}}
  - {spec: {note: null}}
  - {spec: {note: hello, since: "2020-01-01T00:00:00Z"}}
  - {spec: {tags: [a, b]}}
  - {spec: {tags: [c, a]}}
  - {spec: {tags: []}}
  - {spec: {steps: [one, two]}}
  - {spec: {steps: [three]}}
  - {spec: {settings: {a: "1"}}}
  - {spec: {settings: {b: "2"}}}
  - {spec: {match: {a: "1"}}}
  - {spec: {match: {b: "2"}}}
  - {spec: {extra: {deep: {list: [1, {a: b}], flag: true}}}}
  - {spec: {extra: {deep: text, other: 1}}}
  - {spec: {limits: {low: 1}}}
  - {spec: {limits: {}}}
  - {spec: {parts: [{name: a}, {name: b, count: 2}]}}
  - {spec: {parts: [{name: c}, {name: a, hint: first}]}}
  invalid:
  - {spec: {size: 0}}
  - {spec: {size: big}}
  - {spec: {size: null}}
  - {spec: {replicas: -1}}
  - {spec: {color: blue}}
  - {spec: {code: ABC}}
  - {spec: {port: true}}
  - {spec: {since: never}}
  - {spec: {tags: [a, a]}}
  - {spec: {parts: [{name: twin}, {name: twin}]}}
  - {spec: {parts: [{count: 1}]}}
  status:
  - {replicas: 2, selector: app=web}
  - {phase: Ready}
  - {phase: Odd}
  - {conditions: [{type: Ready, status: "True"}]}
  - {conditions: [{type: Synced, status: "False"}]}

- kind: Zone
  apiVersion: GROUP/v1
  plural: zones
  clusterScoped: true
  version:
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
  base: {spec: {region: north}}
  valid:
  - {spec: {region: south}}
  - {spec: {region: {name: east, code: 3}}}
  - {spec: {racks: [{name: a}, {name: b}]}}
  - {spec: {racks: []}}
  - {spec: {limits: {cpu: 1.5, nested: {}}}}
  - {spec: {limits: null}}
  - {spec: null}
  - {data: {top: level}}
  - {status: {ready: true}}
  invalid:
  - {spec: text}
