/** Counters, histograms, series, causes, the story and the digest. Nothing in the model reads them. */
package dev.podsim.measure;
