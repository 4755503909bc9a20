package dev.podsim.scheduler;

/** Prefers the node whose CPU and memory will be equally full. */
final class BalancedAllocation implements ScorePlugin {
    @Override
    public void score(PodShape pod, SchedulerCache cluster, Ranking nodes) {
        long cpu = pod.spec().requests().cpuMillis();
        long memory = pod.spec().requests().memoryBytes();
        if (cpu == 0 && memory == 0) {
            return;
        }
        for (int i = 0; i < nodes.size(); i++) {
            NodeInfo node = nodes.node(i);
            double gap = fraction(node.cpu + cpu, node.allocatableCpu)
                    - fraction(node.memory + memory, node.allocatableMemory);
            nodes.award(i, (int) ((1 - Math.abs(gap) / 2) * MAX_SCORE));
        }
    }

    private static double fraction(long requested, long allocatable) {
        return requested >= allocatable ? 1 : (double) requested / allocatable;
    }
}
