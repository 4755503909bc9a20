package dev.podsim.scenarios.lessons;

import dev.podsim.document.BadInputException;
import dev.podsim.document.Source;
import dev.podsim.document.Suggestions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The catalogue. To take a lesson from an IDE, put this in a {@code main}:
 *
 * <pre>{@code System.out.println(Lessons.named("no-readiness-probe").run());}</pre>
 */
public final class Lessons {
    private static final String FOLDER = "/dev/podsim/lessons/";
    private static final Pattern TEXT = Pattern.compile(
            "# ([^\n]+)\n+## The situation\n(.+)\n## What goes wrong\n(.+)\n## The fix\n(.+)", Pattern.DOTALL);

    private Lessons() {}

    /** Every lesson, in the order in which to take them. */
    public static List<Lesson> all() {
        List<Lesson> lessons = new ArrayList<>();
        themesByName().forEach((name, theme) -> lessons.add(read(name, theme)));
        return List.copyOf(lessons);
    }

    /**
     * One lesson.
     *
     * @throws BadInputException if there is none of that name; the message offers the nearest
     */
    public static Lesson named(String name) {
        Map<String, Theme> themes = themesByName();
        Theme theme = themes.get(name);
        if (theme == null) {
            throw new BadInputException(
                    Source.NONE,
                    "there is no lesson \"" + name + "\" ('podsim lessons' lists them). "
                            + Suggestions.forName(name, themes.keySet()));
        }
        return read(name, theme);
    }

    static Optional<String> nameAfter(String name) {
        return themesByName().keySet().stream()
                .dropWhile(other -> !other.equals(name))
                .skip(1)
                .findFirst();
    }

    private static Map<String, Theme> themesByName() {
        Map<String, Theme> themes = new LinkedHashMap<>();
        for (Theme theme : Theme.values()) {
            resource("themes/" + theme + ".txt").lines().forEach(name -> themes.put(name, theme));
        }
        return themes;
    }

    private static Lesson read(String name, Theme theme) {
        Matcher text = TEXT.matcher(resource(name + "/lesson.md"));
        if (!text.matches()) {
            throw new IllegalStateException(name + "/lesson.md lacks its title or one of its three headings");
        }
        return new Lesson(
                name,
                theme,
                text.group(1),
                paragraphs(text.group(2)),
                paragraphs(text.group(3)),
                paragraphs(text.group(4)),
                resource(name + "/" + Lesson.BEFORE),
                resource(name + "/" + Lesson.AFTER));
    }

    private static List<String> paragraphs(String section) {
        return Stream.of(section.strip().split("\n\n"))
                .map(StringUtils::normalizeSpace)
                .toList();
    }

    private static String resource(String path) {
        try (InputStream in = Objects.requireNonNull(Lessons.class.getResourceAsStream(FOLDER + path), path)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
