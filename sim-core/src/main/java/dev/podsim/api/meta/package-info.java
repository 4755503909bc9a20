/** What every Kubernetes object has in common: kinds, metadata, selectors, quantities and conditions. */
package dev.podsim.api.meta;
