package dev.podsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LessonCommandTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    @Test
    void listsTheLessons() throws IOException {
        JsonNode first = JSON.readTree(Invocation.of("lessons", "--json").out()).at("/lessons/0");
        String text = Invocation.of("lessons").out();

        assertThat(first.get("name").asText()).isEqualTo("no-readiness-probe");
        assertThat(first.get("title").asText()).startsWith("Every pod is Running");
        assertThat(text).containsSubsequence("Deploys", "no-readiness-probe", "Every pod is", "Closing", "first-week");
        assertThat(text.lines()).allMatch(line -> line.length() <= 80);
    }

    @Test
    void theExportedFilesGiveTheLessonsResults() throws IOException {
        Path export = folder.resolve("new/mine");
        Invocation lesson = Invocation.of("lesson", "recreate", "--json", "--seed", 7, "--export", export);
        JsonNode answer = JSON.readTree(lesson.out());
        Invocation before = Invocation.of("run", export.resolve("before.yaml"), "--json", "--seed", 7);
        Invocation after = Invocation.of("run", export.resolve("after.yaml"), "--json", "--seed", 7);

        assertThat(List.of(lesson.status(), before.status(), after.status())).containsExactly(0, 1, 0);
        assertThat(answer.get("name").asText()).isEqualTo("recreate");
        assertThat(answer.get("before")).isEqualTo(JSON.readTree(before.out().replace(export + File.separator, "")));
        assertThat(answer.get("after")).isEqualTo(JSON.readTree(after.out()));
    }

    @Test
    void exportKeepsWhatALearnerChanged() throws IOException {
        Invocation.of("lesson", "recreate", "--export", folder);
        assertThat(Invocation.of("lesson", "recreate", "--export", folder).status())
                .isZero();
        Files.delete(folder.resolve("before.yaml"));
        Path mine = Files.writeString(folder.resolve("after.yaml"), "mine");

        Invocation.of("lesson", "recreate", "--export", folder).assertRefused("after.yaml", "will not be overwritten");
        Invocation.of("lesson", "recreate", "--export", mine).assertRefused("is not a folder");
        assertThat(mine).hasContent("mine");
        assertThat(folder.resolve("before.yaml")).doesNotExist();
    }

    @Test
    void aReportChangesNothingElse() {
        Path report = folder.resolve("report.html");

        assertThat(Invocation.of("lesson", "recreate", "--report", report).out())
                .isEqualTo(Invocation.of("lesson", "recreate").out());
        assertThat(report).content(StandardCharsets.UTF_8).startsWithIgnoringCase("<!DOCTYPE html>");
    }

    @Test
    void anUnknownNameGetsTheNearest() {
        Invocation.of("lesson", "no-readiness").assertRefused("podsim lessons", "\"no-readiness-probe\"?");
        Invocation.of("lesson", "\033[2J").assertRefused("\\u001b[2J");
        Invocation.of("lesson").assertRefused("NAME");
    }
}
