# What kube-apiserver 1.34.3 answered to a valid CustomResourceDefinition with one change: `spec` is laid over its spec,
# `version` over its version, and `field` is the schema of its objects' spec. Where the server's message prints one of its
# own Go values, only the reason and the field are given.
definitions:
  - field: {type: string}
  - field: {}
    errors:
      - 'FieldValueRequired spec.validation.openAPIV3Schema.properties[spec].type: Required value: must not be empty for specified object fields'
  - field: {type: text}
    errors:
      - 'FieldValueNotSupported spec.validation.openAPIV3Schema.properties[spec].type: Unsupported value: "text": supported values: "array", "boolean", "integer", "number", "object", "string"'
  - field: {type: array}
    errors:
      - 'FieldValueRequired spec.validation.openAPIV3Schema.properties[spec].items: Required value: must be specified'
  - field: {type: array, uniqueItems: true, items: {}}
    errors:
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.properties[spec].uniqueItems: Forbidden: uniqueItems cannot be set to true since the runtime complexity becomes quadratic'
      - 'FieldValueRequired spec.validation.openAPIV3Schema.properties[spec].items.type: Required value: must not be empty for specified array items'
  - field: {type: object, properties: {a: {type: string}}, additionalProperties: {type: string}}
    errors:
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.properties[spec].additionalProperties: Forbidden: additionalProperties and properties are mutual exclusive'
  - field: {$ref: '#/a'}
    errors:
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.properties[spec].$ref: Forbidden: $ref is not supported'
  - field: {type: string, pattern: '^(?!a)'}
    errors:
      - "FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].pattern: Invalid value: \"^(?!a)\": must be a valid regular expression, but isn't: error parsing regexp: invalid or unsupported Perl syntax: `(?!`"
  - field: {type: string, pattern: (a)\1}
    errors:
      - "FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].pattern: Invalid value: \"(a)\\\\1\": must be a valid regular expression, but isn't: error parsing regexp: invalid escape sequence: `\\1`"
  - field: {type: string, x-kubernetes-preserve-unknown-fields: false}
    errors:
      - 'FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-preserve-unknown-fields: Invalid value: false: must be true or undefined'
  - field: {x-kubernetes-int-or-string: true, x-kubernetes-preserve-unknown-fields: true}
    errors:
      - 'FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-preserve-unknown-fields: Invalid value: true: must be false if x-kubernetes-int-or-string is true'
  - field: {x-kubernetes-int-or-string: true, allOf: [{anyOf: [{type: integer}, {type: string}]}]}
  - field: {type: string, anyOf: [{type: string, description: d, default: a, nullable: true}]}
    errors:
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.properties[spec].anyOf[0].default: Forbidden: must be undefined to be structural'
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.properties[spec].anyOf[0].description: Forbidden: must be empty to be structural'
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.properties[spec].anyOf[0].nullable: Forbidden: must be false to be structural'
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.properties[spec].anyOf[0].type: Forbidden: must be empty to be structural'
  - field: {type: object, oneOf: [{properties: {a: {minLength: 1}}}]}
  - field: {x-kubernetes-embedded-resource: true}
    errors:
      - 'FieldValueRequired spec.validation.openAPIV3Schema.properties[spec].properties: Required value: must not be empty if x-kubernetes-embedded-resource is true without x-kubernetes-preserve-unknown-fields'
      - 'FieldValueRequired spec.validation.openAPIV3Schema.properties[spec].type: Required value: must be object if x-kubernetes-embedded-resource is true'
  - field: {type: object, x-kubernetes-embedded-resource: true, properties: {kind: {type: integer}}}
    errors:
      - 'FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].properties[kind].type: Invalid value: "integer": must be string'
  - field: {type: string, x-kubernetes-map-type: solid, x-kubernetes-list-type: bag}
    errors:
      - 'FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].type: Invalid value: "string": must be array if x-kubernetes-list-type is specified'
      - 'FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].type: Invalid value: "string": must be object if x-kubernetes-map-type is specified'
      - 'FieldValueNotSupported spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-list-type: Unsupported value: "bag": supported values: "atomic", "set", "map"'
      - 'FieldValueNotSupported spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-map-type: Unsupported value: "solid": supported values: "atomic", "granular"'
  - field: {type: array, items: {type: object, nullable: true}, x-kubernetes-list-type: set}
    errors:
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.properties[spec].items.nullable: Forbidden: cannot be nullable when x-kubernetes-list-type is set'
      - 'FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].items.x-kubernetes-map-type: Invalid value: null: must be atomic as item of a list with x-kubernetes-list-type=set'
  - field: {type: array, items: {type: string}, x-kubernetes-list-type: map}
    errors:
      - "FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].items.type: Invalid value: \"string\": must be object if parent array's x-kubernetes-list-type is map"
      - 'FieldValueRequired spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-list-map-keys: Required value: must not be empty if x-kubernetes-list-type is map'
  - field: {type: array, items: {type: string}, x-kubernetes-list-map-keys: [a]}
    errors:
      - 'FieldValueRequired spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-list-type: Required value: must be map if x-kubernetes-list-map-keys is non-empty'
  - field: {type: array, items: {type: object, properties: {a: {type: object, nullable: true}}}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a, b]}
    errors:
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.properties[spec].items.properties[a].nullable: Forbidden: this property is in x-kubernetes-list-map-keys, so it cannot be nullable'
      - "FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].items.properties[a].type: Invalid value: \"object\": must be a scalar type if parent array's x-kubernetes-list-type is map"
      - 'FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-list-map-keys: Invalid value: ["a","b"]: entries must all be names of item properties'
      - 'FieldValueRequired spec.validation.openAPIV3Schema.properties[spec].items.properties[a].default: Required value: this property is in x-kubernetes-list-map-keys, so it must have a default or be a required property'
  - field: {type: integer, minimum: 1, default: 0}
    errors:
      - 'FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].default: Invalid value: 0:  in body should be greater than or equal to 1'
  - field: {type: object, default: {a: 1}}
    errors:
      - 'FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].default: Invalid value: {"a":1}: must not have unknown fields'
  - field: {type: object, default: {}, required: [a], properties: {a: {type: string, default: x}}}
    errors:
      - 'FieldValueRequired spec.validation.openAPIV3Schema.properties[spec].default.a: Required value'
  - field: {type: integer, x-kubernetes-validations: [{rule: ' '}, {rule: self > 0, reason: Bad, fieldPath: .a}, {rule: "self >\n0"}]}
    errors:
      - 'FieldValueInvalid spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-validations[1].fieldPath: Invalid value: ".a": must be a valid path'
      - 'FieldValueNotSupported spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-validations[1].reason: Unsupported value: "Bad": supported values: "FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"'
      - 'FieldValueRequired spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-validations[0].rule: Required value: rule is not specified'
      - 'FieldValueRequired spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-validations[2].message: Required value: message must be specified if rule contains line breaks'
  - version: {name: V1}
    errors:
      - "FieldValueInvalid spec.version: Invalid value: \"V1\": a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for validation is '[a-z]([-a-z0-9]*[a-z0-9])?')"
      - "FieldValueInvalid spec.versions[0].name: Invalid value: \"V1\": a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for validation is '[a-z]([-a-z0-9]*[a-z0-9])?')"
  - version: {storage: false}
    errors:
      - 'FieldValueInvalid spec.versions'
      - 'FieldValueInvalid status.storedVersions'
  - version: {schema: {}}
    errors:
      - 'FieldValueRequired spec.versions[0].schema.openAPIV3Schema: Required value'
  - version: {schema: {openAPIV3Schema: {type: string, nullable: true}}}
    errors:
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.nullable: Forbidden: nullable cannot be true at the root'
      - 'FieldValueInvalid spec.validation.openAPIV3Schema.type: Invalid value: "string": must be object at the root'
  - version: {schema: {openAPIV3Schema: {type: object, additionalProperties: true}}}
    errors:
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.additionalProperties: Forbidden: must not be used at the root'
  - version: {schema: {openAPIV3Schema: {type: object, properties: {metadata: {type: object, properties: {labels: {type: object}}}, kind: {type: string, default: A}}}}}
    errors:
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.properties[kind].default: Forbidden: must not be set in top-level kind'
      - 'FieldValueForbidden spec.validation.openAPIV3Schema.properties[metadata]: Forbidden: must not specify anything other than name and generateName, but metadata is implicitly specified'
  - version: {schema: {openAPIV3Schema: {type: object, properties: {metadata: {type: object, properties: {name: {type: string, maxLength: 9}}}}}}}
  - version: {schema: {openAPIV3Schema: {type: object, oneOf: [{properties: {a: {minLength: 1}}}]}}}
    errors:
      - 'FieldValueRequired spec.validation.openAPIV3Schema.properties[a]: Required value: because it is defined in spec.validation.openAPIV3Schema.oneOf[0].properties[a]'
  - version: {schema: {openAPIV3Schema: {type: object, oneOf: [{required: [a]}]}}, subresources: {status: {}}}
    errors:
      - 'FieldValueInvalid spec.validation.openAPIV3Schema'
  - version: {subresources: {scale: {specReplicasPath: .status.a, statusReplicasPath: status.a, labelSelectorPath: .a}}}
    errors:
      - 'FieldValueInvalid spec.subresources.scale.labelSelectorPath: Invalid value: ".a": should be a json path under either .spec or .status'
      - 'FieldValueInvalid spec.subresources.scale.specReplicasPath: Invalid value: ".status.a": should be a json path under .spec'
      - 'FieldValueInvalid spec.subresources.scale.statusReplicasPath: Invalid value: "status.a": must be a simple json path starting with .'
  - version: {additionalPrinterColumns: [{name: '', type: text, format: x, jsonPath: a}]}
    errors:
      - 'FieldValueInvalid spec.additionalPrinterColumns[0].JSONPath: Invalid value: "a": must be a simple json path starting with .'
      - 'FieldValueInvalid spec.additionalPrinterColumns[0].format: Invalid value: "x": must be one of byte,date,date-time,double,float,int32,int64,password'
      - 'FieldValueInvalid spec.additionalPrinterColumns[0].type: Invalid value: "text": must be one of boolean,date,integer,number,string'
      - 'FieldValueRequired spec.additionalPrinterColumns[0].name: Required value'
  - version: {selectableFields: [{jsonPath: .spec}, {jsonPath: .spec.none}]}
    errors:
      - 'FieldValueInvalid spec.selectableFields[0].jsonPath: Invalid value: ".spec": must point to a field of type string, boolean or integer. Enum string fields and strings with formats are allowed.'
      - 'FieldValueInvalid spec.selectableFields[1].jsonPath: Invalid value: ".spec.none": is an invalid path: does not refer to a valid field'
  - version: {deprecationWarning: old}
    errors:
      - 'FieldValueInvalid spec.versions[0].deprecationWarning: Invalid value: "old": can only be set for deprecated versions'
  - spec: {group: example}
    errors:
      - 'FieldValueInvalid metadata.name: Invalid value: "things.example.com": must be spec.names.plural+"."+spec.group'
      - 'FieldValueInvalid spec.group: Invalid value: "example": should be a domain with at least one dot'
  - spec: {group: a.k8s.io}
    errors:
      - 'FieldValueInvalid metadata.name: Invalid value: "things.example.com": must be spec.names.plural+"."+spec.group'
      - 'FieldValueRequired metadata.annotations[api-approved.kubernetes.io]: Required value: protected groups must have approval annotation "api-approved.kubernetes.io", see https://github.com/kubernetes/enhancements/pull/1111'
  - spec: {scope: Global}
    errors:
      - 'FieldValueNotSupported spec.scope: Unsupported value: "Global": supported values: "Cluster", "Namespaced"'
  - spec: {names: {plural: things, kind: Thing, listKind: Thing, shortNames: [A]}}
    errors:
      - 'FieldValueInvalid spec.names.listKind: Invalid value: "Thing": kind and listKind may not be the same'
      - "FieldValueInvalid spec.names.shortNames[0]: Invalid value: \"A\": a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for validation is '[a-z]([-a-z0-9]*[a-z0-9])?')"
  - spec: {names: {plural: things, kind: ''}}
    errors:
      - 'FieldValueRequired spec.names.kind: Required value'
      - 'FieldValueRequired spec.names.listKind: Required value'
      - 'FieldValueRequired spec.names.singular: Required value'
  - spec: {preserveUnknownFields: true}
    errors:
      - 'FieldValueInvalid spec.preserveUnknownFields: Invalid value: true: cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead'
  - spec: {conversion: {strategy: Webhook}}
    errors:
      - 'FieldValueRequired spec.conversion.conversionReviewVersions: Required value'
      - 'FieldValueRequired spec.conversion.webhookClientConfig: Required value: required when strategy is set to Webhook'
  - spec: {conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v2], clientConfig: {}}}}
    errors:
      - 'FieldValueInvalid spec.conversion.conversionReviewVersions: Invalid value: ["v2"]: must include at least one of v1, v1beta1'
      - 'FieldValueRequired spec.conversion.webhookClientConfig: Required value: exactly one of url or service is required'
  - spec: {conversion: {strategy: None, webhook: {conversionReviewVersions: [v1]}}}
    errors:
      - 'FieldValueForbidden spec.conversion.conversionReviewVersions: Forbidden: should not be set when strategy is not set to Webhook'
  - spec: {versions: []}
    errors:
      - 'FieldValueInvalid spec.versions'
      - 'FieldValueInvalid status.storedVersions'
  - spec: {versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}, {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {}}}]}
    errors:
      - 'FieldValueInvalid spec.versions'
      - 'FieldValueInvalid spec.versions'
      - 'FieldValueInvalid status.storedVersions'
      - 'FieldValueRequired spec.versions[1].schema.openAPIV3Schema.type: Required value: must not be empty at the root'
