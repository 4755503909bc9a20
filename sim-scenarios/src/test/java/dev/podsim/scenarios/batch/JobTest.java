package dev.podsim.scenarios.batch;

import static dev.podsim.scenarios.batch.BatchRun.job;
import static dev.podsim.scenarios.batch.BatchRun.patch;
import static dev.podsim.scenarios.batch.BatchRun.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Scenario;
import dev.podsim.document.BadInputException;
import dev.podsim.document.Mapping;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobTest {
    private static final String SUCCEEDS = "exit: {after: 10s, code: 0}";
    private static final String FAILS = "exit: {after: 2s, code: 42}";
    private static final String LINGERS = "exit: {after: 1m, code: 0}, shutdownDelay: 25s";
    private static final String DELETE_PODS = "delete pod -l job-name=work --wait=false";

    @Test
    void theBackOffStopsGrowingAtTenMinutes() {
        List<Long> created = BatchRun.of("1h", FAILS, job("backoffLimit: 8")).created("Pod");

        assertThat(created).hasSize(9);
        assertThat(created.get(6) - created.get(5)).isBetween(321L, 324L);
        assertThat(created.get(8) - created.get(7)).isBetween(601L, 604L);
    }

    @Test
    void restartsCountAgainstTheLimitWithOnFailure() {
        BatchRun run = BatchRun.of("5m", FAILS, job("backoffLimit: 2").replace("Never", "OnFailure"));

        assertThat(run.conditions()).endsWith("Failed BackoffLimitExceeded");
        assertThat(run.created("Pod")).hasSize(1);
        assertThat(run.left("Pod")).isZero();
    }

    @Test
    void countsOutliveThePods() {
        BatchRun run = BatchRun.of(
                "2m", SUCCEEDS, job("completions: 2"), step("11500ms", DELETE_PODS), step("1m", DELETE_PODS));

        assertThat(run.created("Pod")).hasSize(2);
        assertThat(run.left("Pod")).isZero();
        assertThat(run.status("succeeded")).isEqualTo("2");
        assertThat(run.conditions())
                .containsExactly("SuccessCriteriaMet CompletionsReached", "Complete CompletionsReached");
    }

    @Test
    void aWorkQueueStartsNoPodAfterItsFirstSuccess() {
        BatchRun run = BatchRun.of("5m", "exit: {after: uniform(5s 100s), code: 0}", job("parallelism: 3"));

        assertThat(run.created("Pod")).hasSize(3);
        assertThat(run.status("succeeded")).isEqualTo("3");
    }

    @ParameterizedTest
    @CsvSource({"TerminatingOrFailed, 10, 25", "Failed, 44, 46"})
    void replacesADeletedPod(String policy, long earliest, long latest) {
        BatchRun run = BatchRun.of("3m", LINGERS, job("podReplacementPolicy: " + policy), step("10s", DELETE_PODS));

        assertThat(run.created("Pod"))
                .hasSize(2)
                .last()
                .satisfies(at -> assertThat(at).isBetween(earliest, latest));
        assertThat(run.status("failed")).isEqualTo("1");
        assertThat(run.status("succeeded")).isEqualTo("1");
    }

    @Test
    void aPodThatIsRemovedByForceHasFailed() {
        BatchRun run = BatchRun.of(
                "1m",
                LINGERS,
                job("backoffLimit: 0, podReplacementPolicy: Failed"),
                step("10s", DELETE_PODS + " --force"));

        assertThat(run.conditions()).endsWith("Failed BackoffLimitExceeded");
    }

    @Test
    void theBackOffOfAPodThatIsRemovedByForceRunsFromItsRemoval() {
        BatchRun run = BatchRun.of("1m", LINGERS, job("backoffLimit: 1"), step("30s", DELETE_PODS + " --force"));

        assertThat(run.created("Pod")).containsExactly(0L, 40L);
    }

    @Test
    void suspendingCountsNoFailureAndResumingRestartsTheDeadline() {
        BatchRun run = BatchRun.of(
                "5m",
                LINGERS,
                job("backoffLimit: 0, activeDeadlineSeconds: 70"),
                patch("20s", "job", "{\"suspend\": true}"),
                patch("65s", "job", "{\"suspend\": false}"));

        assertThat(run.created("Pod")).containsExactly(0L, 65L);
        assertThat(run.status("failed")).isEmpty();
        assertThat(run.conditions()).endsWith("Complete CompletionsReached");
        assertThat(run.eventReasons()).containsSubsequence("Suspended", "Resumed", "Completed");
    }

    @Test
    void resumingAfterTheOldDeadlineFailsIt() {
        BatchRun run = BatchRun.of(
                "5m",
                LINGERS,
                job("activeDeadlineSeconds: 70"),
                patch("20s", "job", "{\"suspend\": true}"),
                patch("100s", "job", "{\"suspend\": false}"));

        assertThat(run.created("Pod")).containsExactly(0L);
        assertThat(run.conditions()).endsWith("Failed DeadlineExceeded");
    }

    @Test
    void lessParallelismDeletesPodsWithoutCountingThem() {
        BatchRun run = BatchRun.of(
                "50s", LINGERS, job("parallelism: 4, completions: 9"), patch("5s", "job", "{\"parallelism\": 1}"));

        assertThat(run.left("Pod")).isOne();
        assertThat(run.status("failed")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "FailJob, In, 1, Failed PodFailurePolicy",
        "FailJob, NotIn, 2, Failed BackoffLimitExceeded",
        "Ignore, In, 4, ''"
    })
    void followsItsPodFailurePolicy(String action, String operator, int pods, String outcome) {
        BatchRun run = BatchRun.of(
                "2m",
                FAILS,
                job(
                        "backoffLimit: 1, podFailurePolicy: {rules: [{action: %s, onExitCodes: {operator: %s, values: [42]}}]}"
                                .formatted(action, operator)));

        assertThat(run.created("Pod")).hasSize(pods);
        assertThat(run.conditions().stream().skip(1).findFirst().orElse("")).isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource({"3, 6, 0-2, FailedIndexes", "1, 4, '0,1', MaxFailedIndexesExceeded"})
    void eachIndexHasItsOwnLimit(int most, int pods, String failed, String reason) {
        BatchRun run = BatchRun.of(
                "5m",
                FAILS,
                job("completionMode: Indexed, completions: 3, backoffLimitPerIndex: 1, maxFailedIndexes: " + most));

        assertThat(run.created("Pod")).hasSize(pods);
        assertThat(run.status("failedIndexes")).isEqualTo(failed);
        assertThat(run.conditions()).endsWith("Failed " + reason);
    }

    @Test
    void aPolicyCanIgnoreAnEviction() {
        BatchRun run = BatchRun.of(
                BatchRun.scenario(
                        "start: empty, duration: 2m, nodes: [{name: worker, count: 1, cpu: 1, memory: 1Gi}],"
                                + " apps: [{image: work, " + SUCCEEDS + "}],"
                                + " timeline: [" + step("5s", "drain worker-1") + ", " + step("1m", "uncordon worker-1")
                                + "]",
                        job(
                                "backoffLimit: 0, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}")));

        assertThat(run.created("Pod")).hasSize(2);
        assertThat(run.conditions()).endsWith("Complete CompletionsReached");
    }

    @Test
    void aSuccessPolicyEndsItEarly() {
        BatchRun run = BatchRun.of(
                "5m",
                SUCCEEDS,
                job(
                        "completionMode: Indexed, completions: 9, successPolicy: {rules: [{succeededIndexes: '0,2-5', succeededCount: 3}]}"));

        assertThat(run.status("completedIndexes")).isEqualTo("0-3");
        assertThat(run.conditions()).endsWith("Complete SuccessPolicy");
    }

    @Test
    void whatAnotherClusterPrintedLoadsAndGetsItsOwnSelector() {
        Mapping printed = BatchRun.of("1m", SUCCEEDS, job("completions: 1")).last("Job");

        BatchRun run = BatchRun.of(Scenario.named("again")
                .seed(2)
                .startEmpty()
                .apply(List.of(printed))
                .build());

        Mapping job = run.last("Job");
        String uid = job.mapping("metadata").text("uid");
        assertThat(uid).isNotEqualTo(printed.mapping("metadata").text("uid"));
        assertThat(job.mapping("spec", "selector", "matchLabels"))
                .isEqualTo(Mapping.of("batch.kubernetes.io/controller-uid", uid));
        assertThat(job.mapping("metadata", "labels")).isEqualTo(run.last("Pod").mapping("metadata", "labels"));
        assertThat(run.status("succeeded")).isEqualTo("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            selector: {matchLabels: {app: x}}                       | not auto-generated
            manualSelector: true, selector: {matchLabels: {app: x}} | does not match template
            completionMode: Indexed, parallelism: 2                 | spec.completions: is required
            backoffLimitPerIndex: 1                                 | requires completionMode: Indexed
            podFailurePolicy: {rules: [{action: Ignore}]}           | exactly one of
            backoffLimit: -1                                        | greater than or equal to 0
            """)
    void refuses(String spec, String message) {
        assertThatThrownBy(() -> BatchRun.of("1s", SUCCEEDS, job(spec)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void itsTemplateAndCompletionsAreImmutable() {
        for (String step :
                List.of(step("1s", "set image job/work app=other"), patch("1s", "job", "{\"completions\": 3}"))) {
            assertThatThrownBy(() -> BatchRun.of("2s", SUCCEEDS, job("completions: 2"), step))
                    .hasMessageContaining("field is immutable");
        }
    }
}
