package dev.podsim.spec;

import dev.podsim.document.Field;

/**
 * A queue of messages outside the cluster.
 *
 * @param partitions 0 if any consumer may take any message
 */
public record QueueSpec(String name, Load load, int partitions) {
    private static final int MOST_PARTITIONS = 10_000;

    static QueueSpec decode(Field queue) {
        QueueSpec decoded = new QueueSpec(
                queue.get("name").required().text(),
                Load.decode(queue),
                queue.get("partitions").integer(0, 1, MOST_PARTITIONS));
        queue.rejectUnknownFields();
        return decoded;
    }
}
