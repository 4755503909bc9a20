/**
 * What Kubernetes 1.34 serves: its kinds, and the names, types and merge rules of their fields. The facts are in two tables,
 * which {@code sim-core/src/build/schema-tables} generates from upstream's OpenAPI, discovery and Go types.
 */
package dev.podsim.api.schema;
