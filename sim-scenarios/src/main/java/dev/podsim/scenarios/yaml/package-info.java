/** Reads YAML and JSON as Kubernetes does, into values that know their file and line. */
package dev.podsim.scenarios.yaml;
