/** The objects of Kubernetes' core group: pods, nodes, Services, namespaces and Events. */
package dev.podsim.api.core;
