package dev.podsim.result;

import java.time.Duration;
import java.util.List;

/**
 * A figure over time: one value for each {@code step} from t=0. A longer run has a longer step, not more values. A
 * value is NaN where there was nothing to measure.
 */
public record Series(Duration step, List<Double> values) {}
