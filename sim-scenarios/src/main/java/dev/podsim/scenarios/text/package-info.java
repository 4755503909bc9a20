/** The parts from which text for people is put together. It is no API. */
package dev.podsim.scenarios.text;
