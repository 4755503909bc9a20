/**
 * The immutable tree that manifests and scenarios are made of, whether they were read or built, and the means to decode
 * it with errors that name file and line.
 */
package dev.podsim.document;
