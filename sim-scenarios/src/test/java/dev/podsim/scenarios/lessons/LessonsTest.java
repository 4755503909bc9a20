package dev.podsim.scenarios.lessons;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.Yaml;

/** What must be true of every lesson. {@code -Dpodsim.seeds=20} tries more seeds, {@code -Dpodsim.lessons=no-,hung} fewer lessons. */
class LessonsTest {
    static Stream<Lesson> lessons() {
        List<String> prefixes = List.of(System.getProperty("podsim.lessons", "").split(","));
        return Lessons.all().stream().filter(lesson -> prefixes.stream().anyMatch(lesson.name()::startsWith));
    }

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("podsim.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void failsBeforeAndHoldsAfter(Lesson lesson) {
        seeds().mapToObj(lesson::run).forEach(run -> {
            assertThat(run.before().passed()).as("before, in:%n%s", run).isFalse();
            assertThat(run.after().passed()).as("after, in:%n%s", run).isTrue();
            for (Result result : List.of(run.before(), run.after())) {
                assertThat(result.scenario()).isEqualTo(lesson.name());
                assertThat(result.notModelled()).isEmpty();
            }
            assertThat(run.toString().lines().filter(line -> !line.matches("[ -~]{0,80}")))
                    .as("lines of %s that are too wide, or not ASCII", lesson)
                    .isEmpty();
        });
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void expectsTheSameOfBoth(Lesson lesson) {
        assertThat(expect(lesson.beforeYaml())).hasSize(1).isEqualTo(expect(lesson.afterYaml()));
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void itsReportHasTheFixAndIsUnderOneMebibyte(Lesson lesson) throws IOException {
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        lesson.report(1, page);

        assertThat(page.size()).isLessThan(1 << 20);
        assertThat(page.toString(StandardCharsets.UTF_8))
                .containsSubsequence("What goes wrong", "The fix", "+++ after.yaml");
    }

    @Test
    void everyFolderIsInATheme() {
        assertThat(Path.of("src/main/resources/dev/podsim/lessons").toFile().list())
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                Stream.of("themes"), Lessons.all().stream().map(Lesson::name))
                        .toList());
    }

    @Test
    void theIndexIsTheCatalogue() throws IOException {
        assertThat(Files.readAllLines(Path.of("../docs/lessons.md")).stream().filter(line -> line.contains(" | `")))
                .containsExactlyElementsOf(Lessons.all().stream()
                        .map(it -> "| " + it.theme().title() + " | `" + it.name() + "` | " + it.title() + " |")
                        .toList());
    }

    @Test
    void oneLineTellsAWholeLesson() {
        String lesson = Lessons.named("no-readiness-probe").run().toString();

        assertThat(lesson)
                .containsSubsequence(
                        "The situation",
                        "kubectl get pod",
                        "1/1     Running",
                        "FAILED  expected failed <= 0",
                        "routed-while-warming-up",
                        "Error rate",
                        "What goes wrong",
                        "+          readinessProbe:",
                        "0/1     Running",
                        "none failed");
    }

    private static List<Object> expect(String yaml) {
        List<Object> found = new ArrayList<>();
        for (Object document : new Yaml().loadAll(yaml)) {
            if (((Map<?, ?>) document).get("spec") instanceof Map<?, ?> spec && spec.containsKey("expect")) {
                found.add(spec.get("expect"));
            }
        }
        return found;
    }
}
