package dev.podsim.scenarios.check;

import dev.podsim.document.BadInputException;
import dev.podsim.document.Mapping;
import dev.podsim.scenarios.ManifestFiles;
import dev.podsim.scenarios.yaml.DocumentFormat;
import dev.podsim.scenarios.yaml.ManifestEditor;
import dev.podsim.scenarios.yaml.YamlEditor;
import java.nio.file.Files;
import java.nio.file.Path;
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
            Map<Mapping, Mapping> edits = new LinkedHashMap<>();
            own.stream()
                    .filter(change -> change.before() != null)
                    .forEach(change -> edits.put(change.before(), change.after()));
            String edited = ManifestEditor.edit(text, name, edits);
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
