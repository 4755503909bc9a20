package dev.podsim.scenarios.experiment;

import dev.podsim.Scenario;
import dev.podsim.document.Mapping;

/**
 * One of the scenarios that an experiment runs.
 *
 * @param values what was set in it, by path; empty if it is as it was given
 */
public record Variant(String name, Mapping values, Scenario scenario) {
    static Variant of(String name, Scenario scenario) {
        return new Variant(name, Mapping.EMPTY, scenario);
    }
}
