package dev.podsim.scenarios.lessons;

import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** The groups of lessons, in the order in which to take them. */
public enum Theme {
    DEPLOYS,
    PROBES,
    RESOURCES,
    SCALING,
    WORKLOADS,
    CLOSING;

    /** As a heading: {@code Deploys}. */
    public String title() {
        return StringUtils.capitalize(toString());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
