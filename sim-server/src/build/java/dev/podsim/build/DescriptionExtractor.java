package dev.podsim.build;

import io.kubernetes.client.openapi.models.V1Pod;
import io.swagger.annotations.ApiModel;
import io.swagger.annotations.ApiModelProperty;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Writes the table that {@code dev.podsim.server.discovery.Descriptions} reads and describes, from the annotations of the
 * Kubernetes Java client's models. The build runs it as a single source file, with the table's path as its argument.
 */
public final class DescriptionExtractor {
    private static final String STABLE_MODEL = ".*/openapi/models/([A-Z][a-z]+)?V\\d[A-Z]\\w*\\.class";

    private final SortedSet<String> lines = new TreeSet<>();

    private DescriptionExtractor() {}

    public static void main(String[] args) throws IOException, URISyntaxException, ClassNotFoundException {
        DescriptionExtractor extractor = new DescriptionExtractor();
        File models = new File(
                V1Pod.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (JarFile jar = new JarFile(models)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().matches(STABLE_MODEL)) {
                    extractor.read(
                            Class.forName(entry.getName().replace(".class", "").replace('/', '.')));
                }
            }
        }
        Path table = Path.of(args[0]);
        Files.createDirectories(table.getParent());
        // Half a table, left by an interrupted build, would count as up to date.
        Path draft = Files.writeString(Path.of(table + ".tmp"), String.join("\n", extractor.lines));
        Files.move(draft, table, StandardCopyOption.ATOMIC_MOVE);
    }

    private void read(Class<?> model) {
        ApiModel type = model.getAnnotation(ApiModel.class);
        add(model.getSimpleName(), type == null ? "" : type.description());
        for (Method getter : model.getDeclaredMethods()) {
            ApiModelProperty field = getter.getAnnotation(ApiModelProperty.class);
            if (field != null) {
                add(model.getSimpleName() + "." + getter.getName().replaceAll("^get|[$_]", ""), field.value());
            }
        }
    }

    private void add(String name, String description) {
        if (!description.isEmpty()) {
            lines.add(name.toLowerCase(Locale.ROOT) + " " + description.replace('\n', ' '));
        }
    }
}
