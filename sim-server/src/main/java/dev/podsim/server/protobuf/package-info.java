/** Reads the protobuf request bodies that Kubernetes' Go clients send for built-in kinds. */
package dev.podsim.server.protobuf;
