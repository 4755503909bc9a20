/** The sentences and the table of a study, which its text and its page share. It is no API. */
package dev.podsim.scenarios.experiment.words;
