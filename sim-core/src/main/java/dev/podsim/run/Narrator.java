package dev.podsim.run;

import dev.podsim.api.apps.Deployment;
import dev.podsim.api.core.Event;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.PodStatus;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Condition;
import dev.podsim.api.meta.OwnerReference;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.measure.Story;
import dev.podsim.result.StoryLine;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the control plane's part of the story, from its Events and its objects. */
final class Narrator {
    /** The Normal events that a person following a deploy would want to hear of. */
    private static final Map<String, String> NOTEWORTHY = Map.of(
            "ScalingReplicaSet", "a ReplicaSet was scaled",
            "SuccessfulRescale", "it changed the replicas",
            "Preempted", "a pod was preempted",
            "NodeNotReady", "it stopped being Ready",
            "NodeReady", "it became Ready",
            "Completed", "a Job completed",
            "JobAlreadyActive", "a run was held back by the one before");

    /** The line names the pod already. */
    private static final Pattern POD_IDENTITY = Pattern.compile(" in pod \\S+\\(\\S+\\)$");

    private final ApiServer api;
    private final Story story;
    private final Census census;

    private Narrator(ApiServer api, Story story, Census census) {
        this.api = api;
        this.story = story;
        this.census = census;
    }

    static void start(ApiServer api, Story story, Census census) {
        Narrator narrator = new Narrator(api, story, census);
        api.events().listen(narrator::mayTell, narrator::event);
        api.store(Pod.KIND).observe(narrator::podChanged);
        api.store(Deployment.KIND).observe(narrator::deploymentChanged);
    }

    private boolean mayTell(Event.Type type, String reason) {
        return story.isOpen()
                && (type == Event.Type.Warning || reason.equals("Killing") || NOTEWORTHY.containsKey(reason));
    }

    private void event(Event event) {
        if (event.count() > 1) {
            return;
        }
        boolean warning = event.type() == Event.Type.Warning || event.message().contains(" probe, will be restarted");
        String topic = warning ? "an event said " + event.reason() : NOTEWORTHY.get(event.reason());
        if (topic == null) {
            return;
        }
        Pod pod = event.involvedKind().equals(Pod.KIND) ? api.store(Pod.KIND).get(event.involvedKey()) : null;
        // A probe that fails while its pod starts or stops is the usual course of things.
        if (pod != null && event.reason().equals("Unhealthy") && !failureMatters(pod, event)) {
            return;
        }
        if (pod != null && event.reason().equals("NodeNotReady")) {
            return; // the pod's own line says that it is no longer Ready
        }
        String name = pod != null ? pod.name() : event.involvedKind().describe(event.involvedKey());
        StoryLine.Tone tone = warning ? StoryLine.Tone.TROUBLE : StoryLine.Tone.NORMAL;
        if (pod != null) {
            story.tell(
                    tone,
                    census.meterOf(pod),
                    topic,
                    () -> name + ": "
                            + POD_IDENTITY.matcher(event.message().strip()).replaceAll(""));
        } else {
            String prefix =
                    event.message().startsWith("Node " + event.involvedKey().name()) ? "" : name + ": ";
            story.tellSeparately(
                    tone,
                    subjectOf(event, name),
                    topic,
                    () -> prefix + event.message().strip());
        }
    }

    /** A CronJob's Jobs share its few lines. */
    private String subjectOf(Event event, String name) {
        ApiObject object = api.store(event.involvedKind()).get(event.involvedKey());
        OwnerReference owner = object == null ? null : object.metadata().controller();
        return owner == null ? name : owner.kind() + "/" + owner.name();
    }

    private static boolean failureMatters(Pod pod, Event event) {
        return !pod.isTerminating() && (pod.isReady() || event.message().startsWith("Liveness"));
    }

    private void podChanged(@Nullable Pod before, @Nullable Pod after) {
        if (!story.isOpen() || before == null || after == null) {
            return;
        }
        if (after.isTerminating()) {
            if (!before.isTerminating()) {
                tell(StoryLine.Tone.NORMAL, after, "a pod was deleted", "is Terminating");
            }
        } else if (after.isReady() && !before.isReady()) {
            tell(StoryLine.Tone.NORMAL, after, "a pod became Ready", "is Ready");
        } else if (before.isReady() && !after.isReady() && after.status().phase() != PodStatus.Phase.Succeeded) {
            tell(StoryLine.Tone.TROUBLE, after, "a pod stopped being Ready", "is no longer Ready");
        }
    }

    private void tell(StoryLine.Tone tone, Pod pod, String topic, String what) {
        story.tell(tone, census.meterOf(pod), topic, () -> pod.name() + " " + what);
    }

    private void deploymentChanged(@Nullable Deployment before, @Nullable Deployment after) {
        if (!story.isOpen()
                || before == null
                || after == null
                || progress(before).equals(progress(after))) {
            return;
        }
        String name = after.describe();
        if (progress(after).equals(Deployment.NEW_REPLICA_SET_AVAILABLE)) {
            story.tell(StoryLine.Tone.NORMAL, name, "a rollout ended", () -> name + " is rolled out");
        } else if (progress(after).equals(Deployment.PROGRESS_DEADLINE_EXCEEDED)) {
            story.tell(
                    StoryLine.Tone.TROUBLE,
                    name,
                    "a rollout stalled",
                    () -> name + " has exceeded its progress deadline, with "
                            + after.status().availableReplicas() + " of "
                            + after.spec().replicas() + " replicas available");
        }
    }

    private static String progress(Deployment deployment) {
        Condition progressing = deployment.status().conditions().find(Deployment.PROGRESSING);
        return progressing == null ? "" : progressing.reason();
    }
}
