/**
 * Typed ways to write the parts of a scenario, and small manifests. Builders are immutable: each method gives a new
 * one. They write the same documents that the YAML reader does, and each method is named after its field.
 */
package dev.podsim.builder;
