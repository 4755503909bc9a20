package dev.podsim.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has jqwik fill a {@code @ForAll} {@link dev.podsim.Timeline} with faults. They strike the workloads and nodes of the
 * {@link dev.podsim.Scenario} in a field of the test class, in the first half of its duration.
 *
 * <p>If the property fails, that scenario with the shrunk timeline is left as a file, with its report, in the folder that
 * {@link SimulationTest} uses.
 */
@Documented
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.RUNTIME)
public @interface Faults {
    /** The most faults in one timeline. */
    int max() default 2;

    /** The kinds to choose from; by default all. */
    Fault[] of() default {};

    /** The name of the field, if the class has several scenarios. */
    String in() default "";
}
