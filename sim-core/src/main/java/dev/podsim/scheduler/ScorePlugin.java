package dev.podsim.scheduler;

/** Says which of the nodes that can take a pod suit it best. */
@FunctionalInterface
public interface ScorePlugin {
    /** The most that one plugin awards a node. */
    int MAX_SCORE = 100;

    /** Awards each node from 0 to 100. A plugin that has no preference awards nothing. */
    void score(PodShape pod, SchedulerCache cluster, Ranking nodes);
}
