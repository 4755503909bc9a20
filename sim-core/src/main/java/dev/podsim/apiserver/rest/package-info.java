/** Kubernetes' API on documents, for every writer but the built-in controllers: kubectl, users' reconcilers and HTTP. */
package dev.podsim.apiserver.rest;
