package dev.podsim.scenarios.argo;

import static dev.podsim.scenarios.argo.Shop.rolloutAt;
import static dev.podsim.scenarios.argo.Shop.sizesAt;
import static dev.podsim.scenarios.argo.Shop.story;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Result;
import dev.podsim.Simulation;
import dev.podsim.api.apps.Deployment;
import dev.podsim.api.argo.Rollout;
import dev.podsim.api.argo.RolloutStatus.Phase;
import dev.podsim.api.core.Pod;
import dev.podsim.document.BadInputException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Canaries whose weight is their share of the pods, and what all Rollouts have in common. */
class CanaryTest {
    private static final String PAUSED =
            "{canary: {steps: [{setWeight: 20}, {pause: {}}, {setWeight: 60}, {pause: {duration: 30}}]}}";

    @ParameterizedTest
    @CsvSource({"20, 25%, 8, 2", "15, 25%, 9, 2", "15, 0, 8, 2", "1, 25%, 10, 1", "99, 0, 1, 9", "100, 25%, 0, 10"})
    void thePodsComeNearestToTheWeight(int weight, String surge, int stable, int canary) {
        Simulation run = new Shop(
                        "{canary: {maxSurge: " + surge + ", steps: [{setWeight: " + weight + "}, {pause: {}}]}}")
                .release("2")
                .start();
        assertThat(sizesAt(run, 90)).containsExactly(stable, canary);
    }

    @Test
    void aPromotionEndsAPauseAndTheUpdateKeepsItsBounds() {
        Simulation run = new Shop(PAUSED)
                .release("2")
                .at(60, "argo rollouts promote web")
                .start();
        assertThat(rolloutAt(run, 59).awaitsPromotion()).isTrue();
        for (int second = 60; second < 140; second++) {
            assertThat(sizesAt(run, second).stream().mapToInt(size -> size).sum())
                    .isLessThanOrEqualTo(13);
            assertThat(rolloutAt(run, second).availableReplicas()).isGreaterThanOrEqualTo(8);
            if (second == 90) {
                assertThat(sizesAt(run, second)).containsExactly(4, 6);
            }
        }
        assertThat(sizesAt(run, 140)).containsExactly(0, 10);
        Result result = run.finish();
        assertThat(result.requests().failed()).isZero();
        assertThat(result.notModelled()).isEmpty();
        assertThat(story(result)).contains("step 4/4 completed (pause: 30s)", "completed the update to revision 2");
    }

    @Test
    void abortRetryFullPromotionAndUndo() {
        Simulation run = new Shop(PAUSED)
                .release("2")
                .at(40, "argo rollouts abort web")
                .at(70, "argo rollouts retry rollout web")
                .at(100, "argo rollouts promote web --full")
                .at(150, "argo rollouts undo web")
                .start();
        assertThat(sizesAt(run, 69)).containsExactly(10, 0);
        assertThat(rolloutAt(run, 69).status().phase()).isEqualTo(Phase.Degraded);
        assertThat(sizesAt(run, 99)).containsExactly(8, 2);
        assertThat(sizesAt(run, 149)).containsExactly(0, 10);
        assertThat(sizesAt(run, 190)).containsExactly(2, 8);
        assertThat(rolloutAt(run, 190).metadata().annotations()).containsEntry(Rollout.REVISION_ANNOTATION, "3");
    }

    @Test
    void anUndoToTheStableRevisionSkipsTheSteps() {
        Simulation run =
                new Shop(PAUSED).release("2").at(40, "argo rollouts undo web").start();
        assertThat(sizesAt(run, 70)).containsExactly(10, 0);
        assertThat(rolloutAt(run, 70).isComplete()).isTrue();
    }

    @Test
    void stepsFollowOneAnotherAndStatusWaits() {
        Result result = new Shop(PAUSED)
                .release("2")
                .step("{after: previous, kubectl: 'argo rollouts promote web'}")
                .step("{after: previous, kubectl: 'argo rollouts status web', within: 1s}")
                .step("{after: previous, kubectl: 'get ro'}")
                .start()
                .finish();
        assertThat(result.passed()).isTrue();
        assertThat(story(result)).contains("Healthy").containsPattern("web +10 +10 +10 +10");
    }

    @ParameterizedTest
    @CsvSource({"true, 10, 0", "false, 8, 2"})
    void theProgressDeadlineAbortsOnlyIfAsked(boolean aborts, int stable, int canary) {
        Simulation run = new Shop(PAUSED)
                .plus("progressDeadlineSeconds: 60, progressDeadlineAbort: " + aborts)
                .release("stuck")
                .start();
        assertThat(rolloutAt(run, 65).status().phase()).isEqualTo(Phase.Progressing);
        assertThat(sizesAt(run, 100)).containsExactly(stable, canary);
        assertThat(rolloutAt(run, 100).status().phase()).isEqualTo(Phase.Degraded);
    }

    @Test
    void aRestartEvictsPodsInPlaceWithinTheBudget() {
        Simulation run = new Shop(PAUSED)
                .with(
                        "policy/v1",
                        "PodDisruptionBudget",
                        "web",
                        "{maxUnavailable: 1, selector: {matchLabels: {app: web}}}")
                .at(10, "argo rollouts restart web")
                .start();
        List<String> before =
                run.cluster().pods("app=web").stream().map(Pod::name).toList();
        for (int second = 10; second < 280; second++) {
            assertThat(rolloutAt(run, second).readyReplicas()).isGreaterThanOrEqualTo(9);
        }
        assertThat(sizesAt(run, 280)).containsExactly(10);
        assertThat(run.cluster().pods("app=web")).hasSize(10).noneMatch(pod -> before.contains(pod.name()));
    }

    @Test
    void kubectlAndAnAutoscalerScaleIt() {
        assertThat(sizesAt(
                        new Shop(PAUSED)
                                .release("2")
                                .at(40, "scale rollout web --replicas=20")
                                .start(),
                        70))
                .containsExactly(16, 4);
        Simulation run = new Shop(PAUSED)
                .with(
                        "autoscaling/v2",
                        "HorizontalPodAutoscaler",
                        "web",
                        "{minReplicas: 12, maxReplicas: 20, scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}}")
                .start();
        assertThat(sizesAt(run, 30)).containsExactly(12);
    }

    @Test
    void kedaScalesIt() {
        Simulation run = new Shop(PAUSED)
                .with(
                        "keda.sh/v1alpha1",
                        "ScaledObject",
                        "web",
                        "{minReplicaCount: 12, scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout,"
                                + " name: web}, triggers: [{type: cpu, metricType: AverageValue, metadata: {value: 500m}}]}")
                .start();
        assertThat(sizesAt(run, 60)).containsExactly(12);
    }

    @Test
    void aSecondReleaseOvertakesTheFirstAndADeletionTakesThePods() {
        Simulation run = new Shop(PAUSED)
                .release("2")
                .at(40, "argo rollouts set image web app=shop/web:3")
                .at(90, "delete rollout web")
                .start();
        assertThat(sizesAt(run, 80)).containsExactly(8, 0, 2);
        run.runFor(Duration.ofMinutes(1));
        assertThat(run.cluster().pods("app=web")).isEmpty();
    }

    @Test
    void podsCarryTheLabelsOfTheirRole() {
        Simulation run = new Shop(
                        "{canary: {canaryMetadata: {labels: {role: canary}}, stableMetadata: {labels: {role: stable}},"
                                + " steps: [{setWeight: 20}, {pause: {duration: 1m}}]}}")
                .release("2")
                .start();
        rolloutAt(run, 60);
        assertThat(run.cluster().pods("role=canary")).hasSize(2);
        rolloutAt(run, 150);
        assertThat(run.cluster().pods("role=stable")).hasSize(10);
    }

    @ParameterizedTest
    @CsvSource({"never, 3", "onsuccess, 0", "progressively, 0"})
    void aWorkloadRefLendsItsTemplate(String scaleDown, int left) {
        Simulation run = new Shop(PAUSED)
                .spec("replicas: 10, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web, scaleDown: "
                        + scaleDown + "}")
                .with(
                        "apps/v1",
                        "Deployment",
                        "web",
                        "{replicas: 3, selector: {matchLabels: {app: web}}, template: " + Shop.TEMPLATE + "}")
                .release("2")
                .step("{after: previous, kubectl: 'argo rollouts promote web --full'}")
                .start();
        assertThat(run.cluster().get(Deployment.KIND, "web").desiredReplicas()).isEqualTo(left);
        assertThat(sizesAt(run, 100)).containsExactly(0, 10);
        Result result = run.finish();
        assertThat(story(result)).containsSubsequence("paused until it is promoted", "promote web --full");
        assertThat(result.requests().failed()).isZero();
    }

    @Test
    void whatIsLeftOutIsNamed() {
        Result result = new Shop(
                        "{canary: {steps: [{experiment: {duration: 20s}}, {analysis: {templates: [{templateName: gone}]}}]}}")
                .release("2")
                .start()
                .finish();
        assertThat(result.notModelled().toString())
                .contains("experiment", "AnalysisTemplate \"gone\" is not among the manifests");
        assertThat(story(result)).contains("completed the update");
    }

    @Test
    void aMissingServiceLeavesItWithoutPods() {
        assertThat(new Shop("{blueGreen: {activeService: gone}}")
                        .start()
                        .finish()
                        .assumed()
                        .toString())
                .contains("the Service \"gone\" of its strategy is not found");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{}|needs either `canary` or `blueGreen`",
                "{canary: {steps: [{setWeight: 120}]}}|less than or equal to 100",
                "{canary: {steps: [{setWieght: 20}]}}|setWeight",
                "{canary: {steps: [{pause: {duration: soon}}]}}|duration",
                "{canary: {steps: [{setCanaryScale: {replicas: 1}}]}}|needs trafficRouting",
                "{canary: {trafficRouting: {nginx: {stableIngress: web}}}}|stableService: is required"
            })
    void anInvalidStrategyIsRefused(String strategy, String message) {
        assertThatThrownBy(new Shop(strategy)::start)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
