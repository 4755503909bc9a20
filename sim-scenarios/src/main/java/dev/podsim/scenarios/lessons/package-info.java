/** The lessons: each is a mistake and its fix, as two ordinary scenario files and a few paragraphs. */
package dev.podsim.scenarios.lessons;
