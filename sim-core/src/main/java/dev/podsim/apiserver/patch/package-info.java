/** The patches that the API server takes, other than server-side apply, as functions on documents. */
package dev.podsim.apiserver.patch;
