package dev.podsim.scenarios.check;

import dev.podsim.document.BadInputException;
import dev.podsim.document.Mapping;
import dev.podsim.document.Value;
import dev.podsim.scenarios.ManifestFiles;
import dev.podsim.scenarios.yaml.DocumentFormat;
import dev.podsim.scenarios.yaml.YamlEditor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The files that were checked, with all fixes applied and everything else as it was written. */
public final class FixedFiles {
    private static final String FROM_A_STREAM = "manifests.yaml";

    private FixedFiles() {}

    /**
     * The text of every file, by its path below the folder that all the paths which were read have in common. A new
     * object is added to its workload's file, or gets one beside it if that is JSON.
     *
     * @throws BadInputException if a file cannot be edited
     */
    public static Map<Path, String> of(ManifestFiles files, CheckResult result) {
        Path root = commonFolder(files.lastingPaths());
        Map<String, List<CheckResult.Change>> changes = result.changes().stream()
                .collect(Collectors.groupingBy(change -> change.source().file()));
        Map<Path, String> fixed = new LinkedHashMap<>();
        files.texts().forEach((name, text) -> {
            Path path =
                    ManifestFiles.isStream(name) ? Path.of(FROM_A_STREAM) : root.relativize(absolute(Path.of(name)));
            List<CheckResult.Change> own = changes.getOrDefault(name, List.of());
            String edited = own.isEmpty() ? text : patched(text, name, own);
            for (CheckResult.Change change : own) {
                if (change.before() == null) {
                    Optional<String> longer = YamlEditor.append(edited, change.after());
                    edited = longer.orElse(edited);
                    if (longer.isEmpty()) {
                        String object = change.after().mapping("metadata").text("name");
                        putFree(
                                fixed,
                                path.resolveSibling(object + "-budget.yaml"),
                                DocumentFormat.asWritten(change.after()));
                    }
                }
            }
            putFree(fixed, path, edited);
        });
        return fixed;
    }

    private static void putFree(Map<Path, String> files, Path path, String text) {
        Path free = path;
        for (int number = 2; files.containsKey(free); number++) {
            free = path.resolveSibling(number + "-" + path.getFileName());
        }
        files.put(free, text);
    }

    private static String patched(String text, String name, List<CheckResult.Change> changes) {
        Map<List<Object>, Mapping> specs = new HashMap<>();
        for (CheckResult.Change change : changes) {
            if (change.before() != null) {
                specs.put(identity(change.before()), change.after().mapping("spec"));
            }
        }
        return YamlEditor.edit(text, name, document -> withSpecs(document, specs));
    }

    /** Patches change nothing but the spec. The rest may have been tidied when it was read. */
    private static Value withSpecs(Value document, Map<List<Object>, Mapping> specs) {
        if (!(document instanceof Mapping object)) {
            return document;
        }
        Mapping spec = specs.get(identity(object));
        return spec != null
                ? object.with("spec", spec)
                : object.editEach("items", item -> (Mapping) withSpecs(item, specs));
    }

    /** The items of a list need not have a kind. */
    private static List<Object> identity(Mapping object) {
        Mapping metadata = object.mapping("metadata");
        return List.of(metadata.text("namespace"), metadata.text("name"), object.mapping("spec"));
    }

    private static Path commonFolder(List<Path> paths) {
        return paths.stream()
                .map(path -> Files.isDirectory(path)
                        ? absolute(path)
                        : absolute(path).resolveSibling(""))
                .reduce((common, next) -> {
                    Path up = common;
                    while (!next.startsWith(up) && up.getParent() != null) {
                        up = up.getParent();
                    }
                    return up;
                })
                .orElse(Path.of(""));
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
