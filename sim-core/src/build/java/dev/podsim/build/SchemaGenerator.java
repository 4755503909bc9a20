package dev.podsim.build;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.model.annotation.Version;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Writes the table that {@code dev.podsim.api.schema.Schema} reads and describes, from the fabric8 model jars on the
 * class path. The build runs it as a single source file, with the table's path as its argument.
 */
public final class SchemaGenerator {
    private static final String MODEL = "io.fabric8.kubernetes.api.model.";

    /** The types that a manifest holds as one value, whatever their Java class looks like. */
    private static final Map<String, String> SCALARS = Map.ofEntries(
            Map.entry("java.lang.String", "STRING"),
            Map.entry("java.lang.Integer", "INTEGER"),
            Map.entry("java.lang.Long", "INTEGER"),
            Map.entry("java.lang.Double", "NUMBER"),
            Map.entry("java.lang.Boolean", "BOOLEAN"),
            Map.entry("java.lang.Object", "ANY"),
            Map.entry("java.time.ZonedDateTime", "STRING"),
            Map.entry(MODEL + "Quantity", "QUANTITY"),
            Map.entry(MODEL + "IntOrString", "INT_OR_STRING"),
            Map.entry(MODEL + "MicroTime", "STRING"),
            Map.entry(MODEL + "FieldsV1", "ANY"));

    /** In the order of their lines. It grows while they are written, as fields bring in new types. */
    private final List<Class<?>> structs = new ArrayList<>();

    private SchemaGenerator() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Path table = Path.of(args[0]);
        Files.createDirectories(table.getParent());
        // Half a table, left by an interrupted build, would count as up to date.
        Path draft = Files.writeString(Path.of(table + ".tmp"), new SchemaGenerator().table(servedKinds()));
        Files.move(draft, table, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Every kind at a stable version, by "apiVersion/kind": alpha and beta versions are removed or off by default. */
    private static Map<String, Class<?>> servedKinds() throws IOException, ClassNotFoundException {
        Map<String, Class<?>> kinds = new TreeMap<>();
        for (String className : modelClassNames()) {
            Class<?> type = Class.forName(className, false, SchemaGenerator.class.getClassLoader());
            Version version = type.getAnnotation(Version.class);
            if (HasMetadata.class.isAssignableFrom(type)
                    && version != null
                    && version.value().matches("v\\d+")) {
                kinds.put(HasMetadata.getApiVersion(type) + "/" + HasMetadata.getKind(type), type);
            }
        }
        return kinds;
    }

    private static List<String> modelClassNames() throws IOException {
        List<String> names = new ArrayList<>();
        for (String path : System.getProperty("java.class.path").split(File.pathSeparator)) {
            try (JarFile jar = new JarFile(path)) {
                jar.stream()
                        .map(JarEntry::getName)
                        .filter(name -> name.endsWith(".class") && !name.matches(".*(Fluent|Builder|\\$.*)\\.class"))
                        .map(name -> name.replace(".class", "").replace('/', '.'))
                        .filter(name -> name.startsWith(MODEL))
                        .forEach(names::add);
            }
        }
        return names;
    }

    private String table(Map<String, Class<?>> kinds) {
        StringJoiner lines = new StringJoiner("\n", "", "\n");
        lines.add(line("kinds", kinds));
        for (int i = 0; i < structs.size(); i++) {
            lines.add(line(structs.get(i).getSimpleName(), fields(structs.get(i))));
        }
        return lines.toString();
    }

    private String line(String name, Map<String, ? extends Type> members) {
        StringJoiner words = new StringJoiner(" ").add(name);
        members.forEach((member, type) -> words.add(member).add(shape(type)));
        return words.toString();
    }

    private static Map<String, Type> fields(Class<?> struct) {
        Map<String, Type> fields = new TreeMap<>();
        for (Field field : struct.getDeclaredFields()) {
            JsonProperty property = field.getAnnotation(JsonProperty.class);
            if (property != null) {
                fields.put(property.value(), field.getGenericType());
            }
        }
        if (fields.isEmpty()) {
            throw new IllegalStateException(struct.getName() + " has no JSON fields: add it to SCALARS");
        }
        return fields;
    }

    private String shape(Type type) {
        if (type instanceof ParameterizedType container) {
            Type[] arguments = container.getActualTypeArguments();
            return container.getRawType() == Map.class ? "{" + shape(arguments[1]) : "[" + shape(arguments[0]);
        }
        Class<?> plain = (Class<?>) type;
        String scalar = SCALARS.get(plain.getName());
        if (scalar != null) {
            return scalar;
        }
        if (!structs.contains(plain)) {
            structs.add(plain);
        }
        return "#" + (structs.indexOf(plain) + 1);
    }
}
