# What kube-apiserver 1.34.3 answered to writes of custom resources. `schema` is that of their spec. A write with `old` is
# an update of an object from before that schema. `stored` is given where it differs from what was sent.
---
name: pruning
schema:
  type: object
  properties:
    a: {type: string}
    maybe: {type: string, nullable: true}
    open: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {shut: {type: object, properties: {k: {type: integer}}}}}
    any: {x-kubernetes-preserve-unknown-fields: true}
    map: {type: object, additionalProperties: {type: object, properties: {k: {type: integer}}}}
    loose: {type: object, additionalProperties: true}
    list: {type: array, items: {type: object, properties: {k: {type: integer}}}}
    bare: {type: object}
writes:
  - spec: {a: x, b: 1}
    stored: {a: x}
    unknown: [spec.b]
  - spec: {a: null, maybe: null}
    stored: {maybe: null}
  - spec: {open: {z: {w: null}, shut: {k: 1, z: 2}}}
    stored: {open: {shut: {k: 1}, z: {w: null}}}
    unknown: [spec.open.shut.z]
  - spec: {any: [{z: 1}, null]}
  - spec: {map: {m: {k: 1, z: 2}, nil: null}}
    stored: {map: {m: {k: 1}}}
    unknown: [spec.map.m.z]
  - spec: {loose: {p: 1, q: {z: 1}}}
    stored: {loose: {p: 1, q: {}}}
    unknown: [spec.loose.q.z]
  - spec: {list: [{k: 1, z: 1}, {z: 2}]}
    stored: {list: [{k: 1}, {}]}
    unknown: ['spec.list[0].z', 'spec.list[1].z']
  - spec: {bare: {z: 1}}
    stored: {bare: {}}
    unknown: [spec.bare.z]
  - spec: {list: [null]}
    errors:
      - 'FieldValueTypeInvalid spec.list[0]: Invalid value: "null": spec.list[0] in body must be of type object: "null"'
---
name: defaults
schema:
  type: object
  properties:
    size: {type: integer, default: 3}
    maybe: {type: string, nullable: true, default: d}
    deep: {type: object, default: {}, properties: {k: {type: integer, default: 1}}}
    absent: {type: object, properties: {k: {type: integer, default: 1}}}
    list: {type: array, items: {type: string, default: i}}
    map: {type: object, additionalProperties: {type: string, default: m}}
writes:
  - spec: {}
    stored: {deep: {k: 1}, maybe: d, size: 3}
  - spec: {size: 0, maybe: null}
    stored: {deep: {k: 1}, maybe: null, size: 0}
  - spec: {size: null, deep: null, absent: {}}
    stored: {absent: {k: 1}, deep: {k: 1}, maybe: d, size: 3}
  - spec: {list: [a, null], map: {k: null}}
    stored: {deep: {k: 1}, list: [a, i], map: {k: m}, maybe: d, size: 3}
---
name: types
schema:
  type: object
  properties:
    s: {type: string}
    i: {type: integer, format: int32}
    d: {type: number}
    b: {type: boolean}
    o: {type: object}
    l: {type: array, items: {type: string}}
    port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
    when: {type: string, format: date-time}
writes:
  - spec: {s: 1, i: a, d: true, b: [], o: x, l: {}}
    errors:
      - 'FieldValueTypeInvalid spec.b: Invalid value: "array": spec.b in body must be of type boolean: "array"'
      - 'FieldValueTypeInvalid spec.d: Invalid value: "boolean": spec.d in body must be of type number: "boolean"'
      - 'FieldValueTypeInvalid spec.i: Invalid value: "string": spec.i in body must be of type integer: "string"'
      - 'FieldValueTypeInvalid spec.l: Invalid value: "object": spec.l in body must be of type array: "object"'
      - 'FieldValueTypeInvalid spec.o: Invalid value: "string": spec.o in body must be of type object: "string"'
      - 'FieldValueTypeInvalid spec.s: Invalid value: "integer": spec.s in body must be of type string: "integer"'
  - spec: {i: 1.5}
    errors:
      - 'FieldValueTypeInvalid spec.i: Invalid value: "number": spec.i in body must be of type integer: "number"'
  - spec: {i: 5000000000, d: 2}
  - spec: {port: 80}
  - spec: {port: http}
  - spec: {port: true}
    errors:
      - 'FieldValueInvalid <nil>: Invalid value: "": "spec.port" must validate at least one schema (anyOf)'
      - 'FieldValueTypeInvalid spec.port: Invalid value: "boolean": spec.port in body must be of type integer,string: "boolean"'
      - 'FieldValueTypeInvalid spec.port: Invalid value: "boolean": spec.port in body must be of type integer: "boolean"'
  - spec: {when: 5}
    errors:
      - 'FieldValueTypeInvalid spec.when: Invalid value: "int64": spec.when in body must be of type date-time: "int64"'
  - spec: {when: {}}
    errors:
      - 'FieldValueTypeInvalid spec.when: Invalid value: "": spec.when in body must be of type date-time: ""'
  - spec: {l: [1]}
    errors:
      - 'FieldValueTypeInvalid spec.l[0]: Invalid value: "integer": spec.l[0] in body must be of type string: "integer"'
---
name: numbers
schema:
  type: object
  properties:
    i: {type: integer, minimum: 1, maximum: 10, multipleOf: 2}
    e: {type: integer, minimum: 1, maximum: 10, exclusiveMinimum: true, exclusiveMaximum: true}
    d: {type: number, minimum: 0.5, maximum: 2000000, multipleOf: 0.1}
    f: {type: number, maximum: 1.5}
writes:
  - spec: {i: 0}
    errors:
      - 'FieldValueInvalid spec.i: Invalid value: 0: spec.i in body should be greater than or equal to 1'
  - spec: {i: 11}
    errors:
      - 'FieldValueInvalid spec.i: Invalid value: 11: spec.i in body should be a multiple of 2'
      - 'FieldValueInvalid spec.i: Invalid value: 11: spec.i in body should be less than or equal to 10'
  - spec: {i: 10}
  - spec: {e: 1}
    errors:
      - 'FieldValueInvalid spec.e: Invalid value: 1: spec.e in body should be greater than 1'
  - spec: {e: 10}
    errors:
      - 'FieldValueInvalid spec.e: Invalid value: 10: spec.e in body should be less than 10'
  - spec: {d: 0.3}
    errors:
      - 'FieldValueInvalid spec.d: Invalid value: 0.3: spec.d in body should be greater than or equal to 0.5'
  - spec: {d: 0.75}
    errors:
      - 'FieldValueInvalid spec.d: Invalid value: 0.75: spec.d in body should be a multiple of 0.1'
  - spec: {d: 2500000.5}
    errors:
      - 'FieldValueInvalid spec.d: Invalid value: 2.5000005e+06: spec.d in body should be less than or equal to 2e+06'
  - spec: {d: 2}
    errors:
      - 'FieldValueInvalid spec.d: Invalid value: 0: factor MultipleOf declared for spec.d must be positive: 0'
  - spec: {f: 2}
    errors:
      - 'FieldValueInvalid spec.f: Invalid value: 2: spec.f in body should be less than or equal to 1'
  - spec: {f: 1.75}
    errors:
      - 'FieldValueInvalid spec.f: Invalid value: 1.75: spec.f in body should be less than or equal to 1.5'
---
name: texts and sizes
schema:
  type: object
  properties:
    s: {type: string, minLength: 2, maxLength: 4, pattern: '^[a-zé]+$'}
    posix: {type: string, pattern: '^[[:alpha:]][^]&[]{1,2}{x}(?P<n>\pL)\p{Greek}?$'}
    e: {type: string, enum: [a, b]}
    ne: {type: string, nullable: true, enum: [a]}
    k: {type: integer, enum: [1, 2]}
    l: {type: array, minItems: 1, maxItems: 1, items: {type: string}}
    m: {type: object, minProperties: 1, maxProperties: 2, additionalProperties: {type: string, maxLength: 1}}
    r: {type: object, required: [k], properties: {k: {type: string}}}
    shut: {type: object, additionalProperties: false}
writes:
  - spec: {s: a}
    errors:
      - 'FieldValueInvalid spec.s: Invalid value: "a": spec.s in body should be at least 2 chars long'
  - spec: {s: abcde}
    errors:
      - 'FieldValueTooLong spec.s: Too long: may not be more than 4 bytes'
  - spec: {s: éééé}
  - spec: {s: A1}
    errors:
      - "FieldValueInvalid spec.s: Invalid value: \"A1\": spec.s in body should match '^[a-zé]+$'"
  - spec: {s: "ab\n"}
    errors:
      - "FieldValueInvalid spec.s: Invalid value: \"ab\\n\": spec.s in body should match '^[a-zé]+$'"
  - spec: {posix: 'a1{x}bα'}
  - spec: {posix: 'a&{x}b'}
    errors:
      - "FieldValueInvalid spec.posix: Invalid value: \"a&{x}b\": spec.posix in body should match '^[[:alpha:]][^]&[]{1,2}{x}(?P<n>\\pL)\\p{Greek}?$'"
  - spec: {e: c}
    errors:
      - 'FieldValueNotSupported spec.e: Unsupported value: "c": supported values: "a", "b"'
  - spec: {ne: null}
    errors:
      - 'FieldValueNotSupported spec.ne: Unsupported value: null: supported values: "a"'
  - spec: {k: 3}
    errors:
      - 'FieldValueNotSupported spec.k: Unsupported value: 3: supported values: "1", "2"'
  - spec: {l: []}
    errors:
      - 'FieldValueInvalid spec.l: Invalid value: 0: spec.l in body should have at least 1 items'
  - spec: {l: [a, b]}
    errors:
      - 'FieldValueTooMany spec.l: Too many: 2: must have at most 1 item'
  - spec: {m: {}}
    errors:
      - 'FieldValueInvalid spec.m: Invalid value: 0: spec.m in body should have at least 1 properties'
  - spec: {m: {a: x, b: z, c: zz}}
    errors:
      - 'FieldValueTooLong spec.m.c: Too long: may not be more than 1 byte'
      - 'FieldValueTooMany spec.m: Too many: 3: must have at most 2 items'
  - spec: {r: {}}
    errors:
      - 'FieldValueRequired spec.r.k: Required value'
  - spec: {shut: {k: 1}}
    errors:
      - 'FieldValueInvalid spec.shut: Invalid value: "k": spec.shut.k in body is a forbidden property'
---
name: alternatives
schema:
  type: object
  properties:
    one: {type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}
    any: {type: string, anyOf: [{format: ipv4}, {format: ipv6}]}
    all: {type: integer, allOf: [{minimum: 2}, {multipleOf: 2}]}
    none: {type: string, not: {enum: [root]}}
    near: {type: object, properties: {a: {type: string}, b: {type: string}}, anyOf: [{required: [b]}, {properties: {a: {minLength: 2}}}]}
writes:
  - spec: {one: {}}
    errors:
      - 'FieldValueInvalid <nil>: Invalid value: "": "spec.one" must validate one and only one schema (oneOf). Found none valid'
      - 'FieldValueRequired spec.one.a: Required value'
  - spec: {one: {a: x}}
  - spec: {one: {a: x, b: x}}
    errors:
      - 'FieldValueInvalid <nil>: Invalid value: "": "spec.one" must validate one and only one schema (oneOf). Found 2 valid alternatives'
  - spec: {any: '::1'}
  - spec: {any: host}
    errors:
      - 'FieldValueInvalid <nil>: Invalid value: "": "spec.any" must validate at least one schema (anyOf)'
      - 'FieldValueTypeInvalid spec.any: Invalid value: "host": spec.any in body must be of type ipv4: "host"'
  - spec: {all: 1}
    errors:
      - 'FieldValueInvalid <nil>: Invalid value: "": "spec.all" must validate all the schemas (allOf). None validated'
      - 'FieldValueInvalid spec.all: Invalid value: 1: spec.all in body should be a multiple of 2'
      - 'FieldValueInvalid spec.all: Invalid value: 1: spec.all in body should be greater than or equal to 2'
  - spec: {all: 3}
    errors:
      - 'FieldValueInvalid <nil>: Invalid value: "": "spec.all" must validate all the schemas (allOf)'
      - 'FieldValueInvalid spec.all: Invalid value: 3: spec.all in body should be a multiple of 2'
  - spec: {none: root}
    errors:
      - 'FieldValueInvalid <nil>: Invalid value: "": "spec.none" must not validate the schema (not)'
  - spec: {near: {a: x}}
    errors:
      - 'FieldValueInvalid <nil>: Invalid value: "": "spec.near" must validate at least one schema (anyOf)'
      - 'FieldValueInvalid spec.near.a: Invalid value: "x": spec.near.a in body should be at least 2 chars long'
---
name: formats
schema:
  type: object
  properties:
    bsonobjectid: {items: {format: bsonobjectid, type: string}, type: array}
    byte: {items: {format: byte, type: string}, type: array}
    cidr: {items: {format: cidr, type: string}, type: array}
    creditcard: {items: {format: creditcard, type: string}, type: array}
    date: {items: {format: date, type: string}, type: array}
    date-time: {items: {format: date-time, type: string}, type: array}
    duration: {items: {format: duration, type: string}, type: array}
    email: {items: {format: email, type: string}, type: array}
    hexcolor: {items: {format: hexcolor, type: string}, type: array}
    hostname: {items: {format: hostname, type: string}, type: array}
    ipv4: {items: {format: ipv4, type: string}, type: array}
    ipv6: {items: {format: ipv6, type: string}, type: array}
    isbn: {items: {format: isbn, type: string}, type: array}
    k8s-short-name: {items: {format: k8s-short-name, type: string}, type: array}
    mac: {items: {format: mac, type: string}, type: array}
    rgbcolor: {items: {format: rgbcolor, type: string}, type: array}
    ssn: {items: {format: ssn, type: string}, type: array}
    unknown: {items: {format: unknown, type: string}, type: array}
    uri: {items: {format: uri, type: string}, type: array}
    uuid: {items: {format: uuid, type: string}, type: array}
    uuid4: {items: {format: uuid4, type: string}, type: array}
writes:
  - spec: {byte: [YQ==, YQ, '', '!']}
    errors:
      - 'FieldValueTypeInvalid spec.byte[1]: Invalid value: "YQ": spec.byte[1] in body must be of type byte: "YQ"'
      - 'FieldValueTypeInvalid spec.byte[2]: Invalid value: "": spec.byte[2] in body must be of type byte: ""'
      - 'FieldValueTypeInvalid spec.byte[3]: Invalid value: "!": spec.byte[3] in body must be of type byte: "!"'
  - spec: {date: ["2024-02-29", "2023-02-29"]}
    errors:
      - 'FieldValueTypeInvalid spec.date[1]: Invalid value: "2023-02-29": spec.date[1] in body must be of type date: "2023-02-29"'
  - spec: {date-time: ["2024-01-01T10:00:00.5+01:00", "2024-01-01 10:00:00", "2024-01-01T24:00:00Z"]}
    errors:
      - 'FieldValueTypeInvalid spec.date-time[1]: Invalid value: "2024-01-01 10:00:00": spec.date-time[1] in body must be of type date-time: "2024-01-01 10:00:00"'
      - 'FieldValueTypeInvalid spec.date-time[2]: Invalid value: "2024-01-01T24:00:00Z": spec.date-time[2] in body must be of type date-time: "2024-01-01T24:00:00Z"'
  - spec: {duration: ["1h30m", "0", "3 days", "1.5s", "5", soon]}
    errors:
      - 'FieldValueTypeInvalid spec.duration[4]: Invalid value: "5": spec.duration[4] in body must be of type duration: "5"'
      - 'FieldValueTypeInvalid spec.duration[5]: Invalid value: "soon": spec.duration[5] in body must be of type duration: "soon"'
  - spec: {uri: ['https://a.example/x y?q=%', /path, a.example, 'http://a b/', 'http://a:b/', 'mailto:a@b', 'http://[::1]:80/', 'http://u:p@a/', /%zz]}
    errors:
      - 'FieldValueTypeInvalid spec.uri[2]: Invalid value: "a.example": spec.uri[2] in body must be of type uri: "a.example"'
      - 'FieldValueTypeInvalid spec.uri[3]: Invalid value: "http://a b/": spec.uri[3] in body must be of type uri: "http://a b/"'
      - 'FieldValueTypeInvalid spec.uri[4]: Invalid value: "http://a:b/": spec.uri[4] in body must be of type uri: "http://a:b/"'
      - 'FieldValueTypeInvalid spec.uri[8]: Invalid value: "/%zz": spec.uri[8] in body must be of type uri: "/%zz"'
  - spec: {email: [a@b, A B <a@b.example>, a, a b@c]}
    errors:
      - 'FieldValueTypeInvalid spec.email[2]: Invalid value: "a": spec.email[2] in body must be of type email: "a"'
      - 'FieldValueTypeInvalid spec.email[3]: Invalid value: "a b@c": spec.email[3] in body must be of type email: "a b@c"'
  - spec: {hostname: [a.example.com, localhost, a-b, ab-c, a_b.com, "1.2.3.4"]}
    errors:
      - 'FieldValueTypeInvalid spec.hostname[3]: Invalid value: "ab-c": spec.hostname[3] in body must be of type hostname: "ab-c"'
      - 'FieldValueTypeInvalid spec.hostname[4]: Invalid value: "a_b.com": spec.hostname[4] in body must be of type hostname: "a_b.com"'
      - 'FieldValueTypeInvalid spec.hostname[5]: Invalid value: "1.2.3.4": spec.hostname[5] in body must be of type hostname: "1.2.3.4"'
  - spec: {ipv4: ["10.0.0.1", "010.0.0.1", "256.0.0.1", '::1']}
    errors:
      - 'FieldValueTypeInvalid spec.ipv4[2]: Invalid value: "256.0.0.1": spec.ipv4[2] in body must be of type ipv4: "256.0.0.1"'
      - 'FieldValueTypeInvalid spec.ipv4[3]: Invalid value: "::1": spec.ipv4[3] in body must be of type ipv4: "::1"'
  - spec: {ipv6: ['fe80::1', "1.2.3.4", "1:::2"]}
    errors:
      - 'FieldValueTypeInvalid spec.ipv6[1]: Invalid value: "1.2.3.4": spec.ipv6[1] in body must be of type ipv6: "1.2.3.4"'
      - 'FieldValueTypeInvalid spec.ipv6[2]: Invalid value: "1:::2": spec.ipv6[2] in body must be of type ipv6: "1:::2"'
  - spec: {cidr: ["10.0.0.1/8", '::/129', "10.0.0.0"]}
    errors:
      - 'FieldValueTypeInvalid spec.cidr[1]: Invalid value: "::/129": spec.cidr[1] in body must be of type cidr: "::/129"'
      - 'FieldValueTypeInvalid spec.cidr[2]: Invalid value: "10.0.0.0": spec.cidr[2] in body must be of type cidr: "10.0.0.0"'
  - spec: {mac: ["00:11:22:33:44:55", "0011.2233.4455", "00:11"]}
    errors:
      - 'FieldValueTypeInvalid spec.mac[2]: Invalid value: "00:11": spec.mac[2] in body must be of type mac: "00:11"'
  - spec: {uuid: ["123e4567-e89b-12d3-a456-426614174000", "123"]}
    errors:
      - 'FieldValueTypeInvalid spec.uuid[1]: Invalid value: "123": spec.uuid[1] in body must be of type uuid: "123"'
  - spec: {uuid4: ["123e4567-e89b-42d3-a456-426614174000", "123e4567-e89b-12d3-a456-426614174000"]}
    errors:
      - 'FieldValueTypeInvalid spec.uuid4[1]: Invalid value: "123e4567-e89b-12d3-a456-426614174000": spec.uuid4[1] in body must be of type uuid4: "123e4567-e89b-12d3-a456-426614174000"'
  - spec: {bsonobjectid: ["507f1f77bcf86cd799439011", x]}
    errors:
      - 'FieldValueTypeInvalid spec.bsonobjectid[1]: Invalid value: "x": spec.bsonobjectid[1] in body must be of type bsonobjectid: "x"'
  - spec: {isbn: ["0321751043", "978-0321751041", "0321751044"]}
    errors:
      - 'FieldValueTypeInvalid spec.isbn[2]: Invalid value: "0321751044": spec.isbn[2] in body must be of type isbn: "0321751044"'
  - spec: {creditcard: ["4111 1111 1111 1111", "4111111111111112"]}
    errors:
      - 'FieldValueTypeInvalid spec.creditcard[1]: Invalid value: "4111111111111112": spec.creditcard[1] in body must be of type creditcard: "4111111111111112"'
  - spec: {ssn: ["123-45-6789", "123456789"]}
    errors:
      - 'FieldValueTypeInvalid spec.ssn[1]: Invalid value: "123456789": spec.ssn[1] in body must be of type ssn: "123456789"'
  - spec: {hexcolor: ['#fff', '#ffff']}
    errors:
      - 'FieldValueTypeInvalid spec.hexcolor[1]: Invalid value: "#ffff": spec.hexcolor[1] in body must be of type hexcolor: "#ffff"'
  - spec: {rgbcolor: ['rgb(1, 2,255)', 'rgb(1,2,256)']}
    errors:
      - 'FieldValueTypeInvalid spec.rgbcolor[1]: Invalid value: "rgb(1,2,256)": spec.rgbcolor[1] in body must be of type rgbcolor: "rgb(1,2,256)"'
  - spec: {k8s-short-name: [Not_Checked]}
  - spec: {unknown: [x]}
---
name: list types
schema:
  type: object
  properties:
    set: {type: array, x-kubernetes-list-type: set, items: {type: string}}
    map: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [port, protocol], items: {type: object, required: [port], properties: {port: {type: integer}, protocol: {type: string, default: TCP}}}}
writes:
  - spec: {set: [a, b, a, a]}
    errors:
      - 'FieldValueDuplicate spec.set[2]: Duplicate value: "a"'
  - spec: {map: [{port: 1}, {port: 1, protocol: UDP}]}
    stored: {map: [{port: 1, protocol: TCP}, {port: 1, protocol: UDP}]}
  - spec: {map: [{port: 1}, {port: 1, protocol: TCP}]}
    errors:
      - 'FieldValueDuplicate spec.map[1]: Duplicate value: {"port":1,"protocol":"TCP"}'
  - spec: {map: [1]}
    errors:
      - 'FieldValueInvalid spec.map[0]: Invalid value: 1: must be an object for an array of list-type map'
      - 'FieldValueTypeInvalid spec.map[0]: Invalid value: "integer": spec.map[0] in body must be of type object: "integer"'
  - old: {set: [a, a]}
    spec: {set: [a, a, b, b]}
  - old: {set: [a]}
    spec: {set: [a, a]}
    errors:
      - 'FieldValueDuplicate spec.set[1]: Duplicate value: "a"'
---
name: embedded resources
schema:
  type: object
  properties:
    t: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
writes:
  - spec: {t: {}}
    errors:
      - 'FieldValueRequired spec.t.apiVersion: Required value'
      - 'FieldValueRequired spec.t.kind: Required value'
  - spec: {t: {apiVersion: v1, kind: Pod, metadata: {name: a, z: 1, labels: {}}, spec: {z: 1}}}
    stored: {t: {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {z: 1}}}
    unknown: [spec.t.metadata.z]
  - spec: {t: {apiVersion: a/b/c, kind: "1Pod", metadata: {name: a/b}}}
    errors:
      - 'FieldValueInvalid spec.t.apiVersion: Invalid value: "a/b/c": unexpected GroupVersion string: a/b/c'
      - "FieldValueInvalid spec.t.kind: Invalid value: \"1Pod\": may have mixed case, but should otherwise match: a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for validation is '[a-z]([-a-z0-9]*[a-z0-9])?')"
      - "FieldValueInvalid spec.t.metadata.name: Invalid value: \"a/b\": may not contain '/'"
  - spec: {t: {apiVersion: '', kind: Pod}}
    errors:
      - 'FieldValueInvalid spec.t.apiVersion: Invalid value: "": must not be empty'
---
name: ratcheting
schema:
  type: object
  properties:
    i: {type: integer, minimum: 5}
    j: {type: integer}
    l: {type: array, items: {type: integer, minimum: 5, x-kubernetes-validations: [{rule: self != 7}]}}
    m: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k], items: {type: object, required: [k], properties: {k: {type: string}, v: {type: integer, minimum: 5}}}}
    o: {type: object, required: [a], properties: {a: {type: string}, b: {type: string}}}
    c: {type: integer, x-kubernetes-validations: [{rule: self > 0}]}
writes:
  - old: {i: 1}
    spec: {i: 1, j: 1}
  - old: {i: 1}
    spec: {i: 2}
    errors:
      - 'FieldValueInvalid spec.i: Invalid value: 2: spec.i in body should be greater than or equal to 5'
  - old: {l: [1, 7]}
    spec: {l: [1, 7], j: 1}
  - old: {l: [1, 7]}
    spec: {l: [1, 7, 9]}
    errors:
      - 'FieldValueInvalid spec.l[0]: Invalid value: 1: spec.l[0] in body should be greater than or equal to 5'
      - 'FieldValueInvalid spec.l[1]: Invalid value: "integer": failed rule: self != 7'
  - old: {m: [{k: a, v: 1}]}
    spec: {m: [{k: b, v: 2}, {k: a, v: 1}]}
    errors:
      - 'FieldValueInvalid spec.m[0].v: Invalid value: 2: spec.m[0].v in body should be greater than or equal to 5'
  - old: {o: {b: x}}
    spec: {o: {b: x}, j: 1}
  - old: {o: {b: x}}
    spec: {o: {b: z}}
    errors:
      - 'FieldValueInvalid <nil>: Invalid value: null: some validation rules were not checked because the object was invalid; correct the existing errors to complete validation'
      - 'FieldValueRequired spec.o.a: Required value'
  - old: {c: 0}
    spec: {c: 0, j: 1}
  - old: {c: 0}
    spec: {c: -1}
    errors:
      - 'FieldValueInvalid spec.c: Invalid value: "integer": failed rule: self > 0'
---
name: rules
schema:
  type: object
  properties:
    a: {type: object, properties: {min: {type: integer}, max: {type: integer}}, x-kubernetes-validations: [{rule: self.min <= self.max}]}
    b: {type: object, properties: {k: {type: integer}, m: {type: object, additionalProperties: {type: string}}}, x-kubernetes-validations: [{rule: self.k != 1, message: not one, fieldPath: .k}, {rule: self.k != 2, messageExpression: '''not %d''.format([self.k])', reason: FieldValueForbidden}, {rule: self.k != 3, message: plain, messageExpression: 'self.m[''none'']', reason: FieldValueRequired, fieldPath: '.m[''a.b'']'}, {rule: self.k != 4, reason: FieldValueDuplicate}]}
    e: {type: object, properties: {namespace: {type: string}, a-b.c/d__e: {type: string}, maybe: {type: string, nullable: true}}, x-kubernetes-validations: [{rule: self.__namespace__ == self.a__dash__b__dot__c__slash__d__underscores__e && self.namespace != '' && !has(self.maybe), message: escaped}]}
    m: {type: object, maxProperties: 5, additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self > 0}]}}
    t: {type: object, properties: {at: {type: string, format: date-time}, span: {type: string, format: duration}, d: {type: number}, bytes: {type: string, format: byte}}, x-kubernetes-validations: [{rule: 'self.at + self.span < timestamp(''2030-01-01T00:00:00Z'') && self.d / 2.0 == 0.5 && size(self.bytes) == 1', message: typed}]}
    p: {x-kubernetes-int-or-string: true, x-kubernetes-validations: [{rule: 'type(self) == string ? self == ''100%'' : self == 1'}]}
writes:
  - spec: {a: {min: 1, max: 2}}
  - spec: {a: {min: 3, max: 2}}
    errors:
      - 'FieldValueInvalid spec.a: Invalid value: "object": failed rule: self.min <= self.max'
  - spec: {a: {min: 3}}
    errors:
      - 'FieldValueInvalid spec.a: Invalid value: "object": no such key: max evaluating rule: self.min <= self.max'
  - spec: {a: {min: x}}
    errors:
      - 'FieldValueInvalid <nil>: Invalid value: null: some validation rules were not checked because the object was invalid; correct the existing errors to complete validation'
      - 'FieldValueTypeInvalid spec.a.min: Invalid value: "string": spec.a.min in body must be of type integer: "string"'
  - spec: {b: {k: 1}}
    errors:
      - 'FieldValueInvalid spec.b.k: Invalid value: "object": not one'
  - spec: {b: {k: 2}}
    errors:
      - 'FieldValueForbidden spec.b: Forbidden: not 2'
  - spec: {b: {k: 3}}
    errors:
      - 'FieldValueRequired spec.b.m[a.b]: Required value: plain'
  - spec: {b: {k: 4}}
    errors:
      - 'FieldValueDuplicate spec.b: Duplicate value: "object"'
  - spec: {e: {namespace: x, a-b.c/d__e: x, maybe: null}}
  - spec: {e: {namespace: x, a-b.c/d__e: z}}
    errors:
      - 'FieldValueInvalid spec.e: Invalid value: "object": escaped'
  - spec: {m: {k: 0}}
    errors:
      - 'FieldValueInvalid spec.m[k]: Invalid value: "integer": failed rule: self > 0'
  - spec: {t: {at: "2029-12-31T00:00:00Z", span: "1h", d: 1, bytes: YQ==}}
  - spec: {t: {at: "2029-12-31T00:00:00Z", span: "2d", d: 1, bytes: YQ==}}
    errors:
      - 'FieldValueInvalid spec.t: Invalid value: "object": typed'
  - spec: {p: 1}
  - spec: {p: "100%"}
  - spec: {p: 2}
    errors:
      - "FieldValueInvalid spec.p: Invalid value: \"\": failed rule: type(self) == string ? self == '100%' : self == 1"
---
name: transition rules
schema:
  type: object
  properties:
    fixed: {type: string, maxLength: 9, x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]}
    up: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf.orValue(10), optionalOldSelf: true}]}
    first: {type: integer, x-kubernetes-validations: [{rule: oldSelf.hasValue() || self == 0, optionalOldSelf: true}]}
    set: {type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: integer}, x-kubernetes-validations: [{rule: self == oldSelf}]}
    m: {type: array, maxItems: 5, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k], items: {type: object, required: [k], properties: {k: {type: string}, v: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf, messageExpression: '''was %d''.format([oldSelf])'}]}}}}
writes:
  - spec: {fixed: a, up: 10, first: 0}
  - spec: {up: 9, first: 1}
    errors:
      - 'FieldValueInvalid spec.first: Invalid value: "integer": failed rule: oldSelf.hasValue() || self == 0'
      - 'FieldValueInvalid spec.up: Invalid value: "integer": failed rule: self >= oldSelf.orValue(10)'
  - old: {fixed: a}
    spec: {fixed: b}
    errors:
      - 'FieldValueInvalid spec.fixed: Invalid value: "string": is immutable'
  - old: {}
    spec: {fixed: b}
  - old: {up: 1, first: 0}
    spec: {up: 2, first: 1}
  - old: {up: 3}
    spec: {up: 2}
    errors:
      - 'FieldValueInvalid spec.up: Invalid value: "integer": failed rule: self >= oldSelf.orValue(10)'
  - old: {set: [1, 2]}
    spec: {set: [2, 1]}
  - old: {set: [1, 2]}
    spec: {set: [2, 3]}
    errors:
      - 'FieldValueInvalid spec.set: Invalid value: "array": failed rule: self == oldSelf'
  - old: {m: [{k: a, v: 5}]}
    spec: {m: [{k: b, v: 1}, {k: a, v: 4}]}
    errors:
      - 'FieldValueInvalid spec.m[1].v: Invalid value: "integer": was 5'
---
name: libraries
schema:
  type: object
  properties:
    l: {type: array, maxItems: 5, items: {type: integer}}
    s: {type: string, maxLength: 9}
    absent: {type: string, maxLength: 9}
  x-kubernetes-validations:
    - rule: "[1, 2, 2].isSorted() && !self.l.isSorted()"
    - rule: "self.l.sum() == 6 && self.l.min() == 1 && self.l.max() == 3 && [0.5, 1.0].sum() == 1.5"
    - rule: "self.l.indexOf(1) == 1 && [1, 1].lastIndexOf(1) == 1 && self.s.indexOf('b') == 1"
    - rule: "self.l.filter(x, x > 5).min() == 0"
    - rule: "self.l[7] == 0"
    - rule: "self.l[0] / (self.l[1] - 1) == 0"
    - rule: "self.l.all(i, x, i < x || i == 1 || i == 2) && self.l.exists_one(x, x == 1) && self.l.map(x, x * 2)[0] == 6"
    - rule: "self.s.find('[0-9]+') == '12' && self.s.findAll('[0-9]') == ['1', '2'] && self.s.findAll('[a-z]', 1) == ['a'] && self.s.find('z') == ''"
    - rule: "self.s.matches('b[0-9]') && self.s.upperAscii().split('B')[1] == '12' && self.s.split('b').size() == 2 && ' a '.trim().size() == 1"
    - rule: "self.s.substring(1, 2) == 'b' && self.s.replace('a', 'c').startsWith('cb') && self.s.charAt(0) == 'a' && strings.quote('a') == '\"a\"'"
    - rule: "sets.contains(self.l, [1, 2]) && sets.equivalent(self.l, [1, 2, 3]) && !sets.intersects(self.l, [9])"
    - rule: "self.?absent.orValue('d') == 'd' && self.?s.hasValue() && self.l[0] > 2.5"
    - rule: "quantity('1Ki') == quantity('1024') && quantity('1Gi').isGreaterThan(quantity('1G')) && quantity('500m').isLessThan(quantity('1'))"
    - rule: "quantity('1k').add(1).sub(quantity('2')).asInteger() == 999 && !quantity('1.5').isInteger() && quantity('1.5').asApproximateFloat() == 1.5"
    - rule: "isQuantity('1e3') && !isQuantity('1GB') && !isQuantity(' 1') && sign(quantity('-1')) == -1 && quantity('1').compareTo(quantity('2')) == -1"
    - rule: "quantity('100n').isLessThan(quantity('200n'))"
    - rule: "quantity('1.5').asInteger() == 1"
    - rule: "isURL('https://a.example') && !isURL('a.example') && url('https://u@a.example:80/x y').getHost() == 'a.example:80'"
    - rule: "url('https://[::1]:80/x y').getHostname() == '::1' && url('https://a:80/').getPort() == '80' && url('/x y').getEscapedPath() == '/x%20y'"
    - rule: "url('https://a/?k=1&k=2&e').getQuery() == {'k': ['1', '2'], 'e': ['']} && url('/x').getScheme() == ''"
    - rule: "isIP('::1') && !isIP('010.0.0.1') && !isIP('::ffff:1.2.3.4') && !isIP('fe80::1%eth0') && ip('10.0.0.1').family() == 4"
    - rule: "ip.isCanonical('2001:db8::1') && !ip.isCanonical('2001:DB8::1') && string(ip('2001:db8:0:0:0:0:0:1')) == '2001:db8::1' && string(self.l[0]) == '3'"
    - rule: "ip('127.0.0.1').isLoopback() && ip('::').isUnspecified() && ip('10.0.0.1').isGlobalUnicast() && ip('169.254.0.1').isLinkLocalUnicast() && ip('224.0.0.1').isLinkLocalMulticast()"
    - rule: "cidr('10.0.0.0/8').containsIP('10.1.0.1') && !cidr('10.0.0.0/8').containsIP(ip('::1')) && cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16') && !isCIDR('10.0.0.0/33')"
    - rule: "cidr('10.1.0.1/8').masked() == cidr('10.0.0.0/8') && cidr('10.1.0.1/8').ip() == ip('10.1.0.1') && cidr('::1/64').prefixLength() == 64 && string(cidr('::1/64').masked()) == '::/64'"
    - rule: "duration('1h30m') > duration('90s') && duration('500ms').getSeconds() == 0 && timestamp('2024-03-01T00:00:00Z').getMonth() == 2"
    - rule: "'%s is %d'.format([self.s, 1]) == 'ab12 is 1' && 'a' in {'a': 1} && int('4') == 4"
writes:
  - spec: {l: [3, 1, 2], s: ab12}
    errors:
      - "FieldValueInvalid spec: Invalid value: \"object\": cannot convert value to integer evaluating rule: quantity('1.5').asInteger() == 1"
      - 'FieldValueInvalid spec: Invalid value: "object": division by zero evaluating rule: self.l[0] / (self.l[1] - 1) == 0'
      - 'FieldValueInvalid spec: Invalid value: "object": index out of bounds: 7 evaluating rule: self.l[7] == 0'
      - 'FieldValueInvalid spec: Invalid value: "object": min called on empty list evaluating rule: self.l.filter(x, x > 5).min() == 0'
