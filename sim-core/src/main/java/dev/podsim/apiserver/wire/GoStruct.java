package dev.podsim.apiserver.wire;

import dev.podsim.api.schema.BuiltInField;
import dev.podsim.api.schema.BuiltInType;
import dev.podsim.api.schema.Shape;
import dev.podsim.document.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The facts of a type that {@link GoJson} asks for on every read and write, looked up once. */
record GoStruct(Map<String, Field> fields, List<Field> alwaysWritten, UnaryOperator<Mapping> defaults) {
    private static final Map<String, GoStruct> KNOWN = new ConcurrentHashMap<>();

    record Field(String owner, String name, Shape shape, Shape.Zero zero, String elementType) {
        GoStruct struct() {
            return named(elementType);
        }

        /** As Go's messages name this field's type, or that of its items. */
        String goType(Shape part) {
            if (part instanceof Shape.ListOf list) {
                return "[]" + goType(list.item());
            }
            if (part instanceof Shape.MapOf map) {
                return "map[string]" + goType(map.value());
            }
            return elementType.equals("boolean") ? "bool" : elementType.replaceFirst("^\\w+\\.(?=v\\d)", "");
        }
    }

    static GoStruct of(BuiltInType type) {
        return named(type.name());
    }

    private static GoStruct named(String name) {
        return KNOWN.computeIfAbsent(name, GoStruct::read);
    }

    private static GoStruct read(String name) {
        Map<String, Field> fields = new HashMap<>();
        List<Field> alwaysWritten = new ArrayList<>();
        for (BuiltInField facts : BuiltInType.named(name).fields()) {
            String owner = name.substring(name.lastIndexOf('.') + 1);
            Field field = new Field(owner, facts.name(), facts.shape(), facts.zero(), facts.elementType());
            fields.put(field.name, field);
            if (field.zero == Shape.Zero.ALWAYS_WRITTEN || facts.writesNull()) {
                alwaysWritten.add(field);
            }
        }
        return new GoStruct(fields, alwaysWritten, TypeDefaults.of(name));
    }

    @Nullable
    Field field(String name) {
        return fields.get(name);
    }
}
