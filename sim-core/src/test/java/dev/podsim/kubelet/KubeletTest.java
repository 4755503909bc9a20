package dev.podsim.kubelet;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Scenario;
import dev.podsim.Steps;
import dev.podsim.Watched;
import dev.podsim.Webs;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.NodesBuilder;
import dev.podsim.document.Mapping;
import dev.podsim.result.WatchEvent;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the recordings of a real kubelet do not cover. */
class KubeletTest {
    private static Scenario.Builder pod(Mapping spec) {
        Mapping containers = Mapping.of(
                "containers", List.of(Webs.CONTAINER.request("cpu", "1").toDocument()));
        Mapping pod = Mapping.of("apiVersion", "v1", "kind", "Pod", "metadata", Mapping.of("name", "solo"))
                .with("spec", containers.withAll(spec));
        return Scenario.named("pod").startEmpty().duration(ofSeconds(60)).apply(List.of(pod));
    }

    private static List<WatchEvent> podEvents(Scenario.Builder scenario) {
        return Watched.run(scenario).of("Pod");
    }

    private static Mapping lastStatus(Scenario.Builder scenario) {
        List<WatchEvent> events = podEvents(scenario);
        return events.get(events.size() - 1).object().mapping("status");
    }

    @Test
    void aPodThatNamesAFullNodeIsRejected() {
        Mapping status = lastStatus(pod(Mapping.of("nodeName", "small-1"))
                .nodes(NodesBuilder.of("small", 1).cpu("500m")));

        assertThat(status.text("phase")).isEqualTo("Failed");
        assertThat(status.text("reason")).isEqualTo("OutOfcpu");
    }

    @Test
    void anActiveDeadlineFailsThePod() {
        Mapping status = lastStatus(pod(Mapping.of("activeDeadlineSeconds", 10)));

        assertThat(status.text("phase")).isEqualTo("Failed");
        assertThat(status.text("reason")).isEqualTo("DeadlineExceeded");
    }

    @Test
    void aNewImageRestartsTheContainerInPlace() {
        Mapping container = lastStatus(
                        pod(Mapping.EMPTY).at(ofSeconds(10), Steps.setImage("pod/solo", "app", "shop/web:2")))
                .sequence("containerStatuses")
                .mappings()
                .get(0);

        assertThat(container.text("image")).isEqualTo("shop/web:2");
        assertThat(container.text("restartCount")).isEqualTo("1");
        assertThat(container.text("ready")).isEqualTo("true");
    }

    @Test
    void aPostStartHookHoldsBackReadiness() {
        Mapping hooked =
                Webs.CONTAINER.set("lifecycle.postStart.sleep.seconds", 20).toDocument();

        assertThat(podEvents(pod(Mapping.of("containers", List.of(hooked)))))
                .filteredOn(
                        event -> event.object().mapping("status").text("phase").equals("Running"))
                .first()
                .satisfies(event -> assertThat(event.time()).isBetween(ofSeconds(20), ofSeconds(22)));
    }

    @Test
    void aNodePullsOneImageAtATimeAndEachOnce() {
        Scenario.Builder scenario = Webs.web(3, Webs.CONTAINER)
                .apply(DeploymentBuilder.named("api").container(ContainerBuilder.of("app", "shop/api:1")))
                .startEmpty()
                .nodes(NodesBuilder.of("worker", 1))
                .cluster(cluster -> cluster.imagePull(ofSeconds(10)));

        assertThat(podEvents(scenario))
                .filteredOn(
                        event -> event.object().mapping("status").text("phase").equals("Running"))
                .extracting(event -> event.time().toSeconds() / 10)
                .hasSize(4)
                .containsOnly(1L, 2L);
    }

    @Test
    void aPodThatIsDeletedDuringItsPullNeverStarts() {
        List<WatchEvent> events = podEvents(pod(Mapping.EMPTY)
                .cluster(cluster -> cluster.imagePull(ofSeconds(30)))
                .at(ofSeconds(5), Steps.delete("pod/solo")));

        assertThat(events)
                .noneMatch(
                        event -> event.object().mapping("status").text("phase").equals("Running"));
        assertThat(events.get(events.size() - 1).type()).isEqualTo(WatchEvent.Type.DELETED);
        assertThat(events.get(events.size() - 1).time()).isLessThan(ofSeconds(7));
    }
}
