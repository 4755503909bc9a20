/** The objects of the apiextensions.k8s.io group. */
package dev.podsim.api.apiextensions;
