package dev.podsim.api.schema;

import dev.podsim.document.Value;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a struct knows of one of its fields. */
interface Member {
    Shape shape();

    @Nullable
    Value defaultValue();

    Shape.Zero zero();

    /** A field of a custom resource, which keeps whatever was written. */
    record Custom(Supplier<Shape> maker, @Nullable Value defaultValue) implements Member {
        @Override
        public Shape shape() {
            return maker.get();
        }

        @Override
        public Shape.Zero zero() {
            return Shape.Zero.KEPT;
        }
    }
}
