package dev.podsim.scenarios.batch;

import static dev.podsim.scenarios.batch.BatchRun.cronJob;
import static dev.podsim.scenarios.batch.BatchRun.patch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.document.BadInputException;
import dev.podsim.scenarios.ScenarioFiles;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronJobTest {
    private static final String QUICK = "exit: {after: 5s, code: 0}";

    @Test
    void firstFiresAfterTimeZeroHoweverLongTheClusterSettled() {
        String neverReady =
                "{apiVersion: v1, kind: Pod, metadata: {name: bad}, spec: {containers: [{name: a, image: bad}]}}";

        BatchRun run = BatchRun.of(BatchRun.scenario(
                "duration: 150s, apps: [{image: bad, pull: fail}]",
                cronJob("schedule: '* * * * *'") + "\n---\n" + neverReady));

        assertThat(run.created("Job")).containsExactly(60L, 120L);
    }

    @Test
    void readsItsScheduleInItsTimeZone() {
        BatchRun run = BatchRun.of("1d", QUICK, cronJob("schedule: '0 9 * * *', timeZone: Europe/Berlin"));

        assertThat(run.created("Job")).containsExactly(8 * 3600L);
        assertThat(run.last("Job")
                        .mapping("metadata", "annotations")
                        .text("batch.kubernetes.io/cronjob-scheduled-timestamp"))
                .isEqualTo("2030-01-07T09:00:00+01:00");
        assertThat(run.last("CronJob").mapping("status").text("lastScheduleTime"))
                .isEqualTo("2030-01-07T08:00:00Z");
    }

    @Test
    void everyCountsFromTheRunBefore() {
        assertThat(BatchRun.of("5m", QUICK, cronJob("schedule: '@every 90s'")).created("Job"))
                .containsExactly(90L, 180L, 270L);
    }

    @Test
    void resumingStartsTheLatestMissedRunHoweverManyThereWere() {
        BatchRun run = BatchRun.of(
                "3h1m10s",
                QUICK,
                cronJob("schedule: '* * * * *', suspend: true"),
                patch("3h30s", "cronjob", "{\"suspend\": false}"));

        assertThat(run.created("Job")).containsExactly(10_830L, 10_860L);
        assertThat(run.eventReasons()).containsOnlyOnce("TooManyMissedTimes");
    }

    @Test
    void aNewScheduleWaitsForItsNextTime() {
        BatchRun run = BatchRun.of(
                "3m10s",
                QUICK,
                cronJob("schedule: '@yearly'"),
                patch("80s", "cronjob", "{\"schedule\": \"* * * * *\"}"));

        assertThat(run.created("Job")).containsExactly(120L, 180L);
    }

    @Test
    void aPostponedRunIsSkippedOnceItsDeadlineHasPassed() {
        BatchRun run = BatchRun.of(
                "5m30s",
                "exit: {after: 80s, code: 0}",
                cronJob("schedule: '* * * * *', concurrencyPolicy: Forbid, startingDeadlineSeconds: 10"));

        assertThat(run.created("Job")).containsExactly(60L, 180L, 300L);
        assertThat(run.eventReasons()).contains("JobAlreadyActive", "SawCompletedJob");
    }

    @ParameterizedTest
    @CsvSource({"0, 3", "1, 1"})
    void keepsOnlyTheLatestJobs(int code, long kept) {
        BatchRun run = BatchRun.of("10m30s", "exit: {after: 5s, code: " + code + "}", cronJob("schedule: '* * * * *'"));

        assertThat(run.created("Job")).hasSize(10);
        assertThat(run.left("Job")).isEqualTo(kept);
        assertThat(run.left("Pod")).isEqualTo(kept);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            schedule: "0 25 * * *"                      | spec.schedule: "25" is not a valid hour
            schedule: "@daily", timeZone: Mars/Olympus  | unknown time zone
            suspend: true                               | spec.schedule: is required
            """)
    void refuses(String spec, String message) {
        assertThatThrownBy(() -> BatchRun.of("1s", QUICK, cronJob(spec)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theExampleSkipsSomeRunsAndStartsOthersLate() {
        List<Long> created = BatchRun.of(ScenarioFiles.load(Path.of("..", "examples", "cronjob.yaml")))
                .created("Job");

        assertThat(created)
                .hasSizeBetween(12, 22)
                .allMatch(at -> at % 3600 <= 600)
                .anyMatch(at -> at % 3600 > 0);
    }
}
