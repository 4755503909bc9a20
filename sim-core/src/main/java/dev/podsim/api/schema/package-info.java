/** The names and types of the fields of Kubernetes' built-in kinds, against which typos in manifests are caught. */
package dev.podsim.api.schema;
