package dev.podsim.scenarios.remedy;

import dev.podsim.api.core.Container;
import java.util.List;
import java.util.regex.Pattern;

/** What is known of common servers, by their images and ports, so that no remedy asks for what would harm them. */
public final class KnownServers {
    private static final Pattern DATASTORES = images("redis|valkey|memcached|mysql|mariadb|postgres(?:ql)?|mongo(?:db)?"
            + "|rabbitmq|kafka|zookeeper|etcd|nats|cassandra|elasticsearch|opensearch|clickhouse|influxdb|minio"
            + "|prometheus|grafana|jaeger|dex|db");

    /** Those of Redis, Memcached, MySQL, PostgreSQL, MongoDB, AMQP, Kafka, ZooKeeper, etcd and Elasticsearch. */
    private static final List<Integer> DATASTORE_PORTS =
            List.of(6379, 11211, 3306, 5432, 27017, 5672, 9092, 2181, 2379, 9200);

    private static final Pattern QUICK = images("redis|valkey|memcached|haproxy");

    private KnownServers() {}

    /** Whether its copies have data of their own, unless they are set up to share it. */
    static boolean keepsState(Container container) {
        return DATASTORES.matcher(container.image()).find()
                || DATASTORE_PORTS.stream().anyMatch(container::declares);
    }

    /** Whether it opens its port before it does anything that takes time. */
    public static boolean listensAtOnce(Container container) {
        return QUICK.matcher(container.image()).find();
    }

    /** Matches the end of an image's name, before its tag. */
    private static Pattern images(String names) {
        return Pattern.compile("(?:^|[/-])(?:" + names + ")(?:-server)?(?:[:@][^/]*)?$");
    }
}
