/** Server-side apply and {@code metadata.managedFields}, as pure functions on documents. */
package dev.podsim.apiserver.fieldmanager;
