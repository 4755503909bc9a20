package dev.podsim.api.structural;

import dev.podsim.document.Value;
import org.jspecify.annotations.Nullable;

/** Compiles the CEL of {@code x-kubernetes-validations}. It is a service, which {@code sim-server} provides. */
public interface RuleCompiler {
    /**
     * Compiles a {@code rule} or a {@code messageExpression}.
     *
     * @throws IllegalArgumentException if it cannot, with a reason on one line
     */
    Expression compile(String source);

    /** A compiled expression. */
    interface Expression {
        /** Whether it reads {@code oldSelf}, which makes a rule a transition rule. */
        boolean usesOldSelf();

        /**
         * Its value: a {@link Boolean} for a rule, a {@link String} for a message.
         *
         * @param optionalOldSelf whether {@code oldSelf} is to be an optional, which is empty if there is no old value
         * @throws IllegalArgumentException if the evaluation fails, as it does on a missing field
         * @throws UnsupportedOperationException if this implementation cannot evaluate it
         */
        Object evaluate(JsonSchema schema, Value self, @Nullable Value oldSelf, boolean optionalOldSelf);
    }
}
