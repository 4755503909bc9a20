package dev.podsim.scenarios;

import static dev.podsim.scenarios.Watched.object;
import static dev.podsim.scenarios.Watched.web;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.podsim.Result;
import dev.podsim.result.Cause;
import dev.podsim.result.CauseCount;
import dev.podsim.result.DnsSummary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cluster DNS. The counts of queries, and the times of glibc's failures, were recorded from glibc 2.36. */
class DnsTest {
    private static final String ROLL =
            "timeline: [{at: 5s, kubectl: rollout restart deployment/coredns -n kube-system}]";
    private static final String HANG = "timeline: [{at: 0s, hang: k8s-app=kube-dns -n kube-system}]";
    private static final String DB = """
            {apiVersion: apps/v1, kind: Deployment, metadata: {name: db}, spec: {selector: {matchLabels: {app: db}},
              template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: 'db:1'}]}}}}""";

    private static String service(String name, String fields) {
        return object("Service", name, "spec: {selector: {app: " + name + "}, ports: [{port: 80}], " + fields + "}");
    }

    /** Traffic whose lookups are the only ones. */
    private static Result direct(String dns, String traffic, String spec, String... more) {
        List<String> manifests = new ArrayList<>(List.of(DB, service("db", "")));
        manifests.addAll(List.of(more));
        return Watched.run(
                        "duration: 40s, nodes: [{count: 2}], cluster: {endpointPropagation: 1s, dns: " + dns
                                + "}, traffic: [{service: db, rate: 20/s, " + traffic + "}], " + spec,
                        manifests.toArray(String[]::new))
                .result();
    }

    /** Calls from web. The traffic to it has looked it up before t=0, or does so once. */
    private static Result calls(String call, String app, String pod, String spec) {
        return Watched.run(
                        "duration: 10s, cluster: {dns: true}, traffic: [{service: web, rate: 10/s, timeout: 1m,"
                                + " connections: {multiplex: true}}], apps: [{image: 'web:*', calls: [{" + call + "}], "
                                + app + "}], " + spec,
                        web(1, "", pod),
                        service("web", ""),
                        DB,
                        service("db", ""),
                        object("Service", "ext", "spec: {type: ExternalName, externalName: api.example.com}"))
                .result();
    }

    private static DnsSummary dns(Result result) {
        return Objects.requireNonNull(result.dns());
    }

    private static List<Cause> causes(Result result) {
        return result.causes().stream().map(CauseCount::cause).toList();
    }

    @ParameterizedTest
    @CsvSource({
        "db, 5, glibc, 2",
        "db.default, 5, glibc, 4",
        "db.default.svc, 5, glibc, 6",
        "db.default.svc.cluster.local, 5, glibc, 8",
        "db.default.svc.cluster.local., 5, glibc, 2",
        "api.example.com, 5, glibc, 8",
        "api.example.com., 5, glibc, 2",
        "db, 2, glibc, 2",
        "db.default, 2, glibc, 4",
        "db.default.svc, 2, glibc, 8",
        "db.default.svc.cluster.local, 2, glibc, 2",
        "api.example.com, 2, glibc, 2",
        "db.default, 5, musl, 4"
    })
    void aNameCostsTheQueriesThatItReallyDoes(String host, int ndots, String resolver, int queries) {
        Result result = calls(
                "service: db, host: " + host,
                "dns: {resolver: " + resolver + "}",
                "dnsConfig: {options: [{name: ndots, value: '" + ndots + "'}]}",
                "");
        assertThat(result.requests().failed()).isZero();
        assertThat(dns(result).lookups()).isGreaterThan(50);
        assertThat((double) dns(result).queries() / dns(result).lookups()).isCloseTo(queries, within(0.15));
    }

    @Test
    void muslDoesNotSearchForANameWithEnoughDots() {
        String options = "dnsConfig: {options: [{name: ndots, value: '1'}]}";
        assertThat(causes(calls("service: db, host: db.default", "", options, "")))
                .isEmpty();
        Result musl = calls("service: db, host: db.default", "dns: {resolver: musl}", options, "");
        assertThat(causes(musl)).containsExactly(Cause.DNS_FAILED);
        assertThat(musl.causes().get(0).chain()).anyMatch(line -> line.contains("found no such name"));
    }

    @Test
    void aPodWithTheNodesResolverFindsOnlyOutsideNames() {
        assertThat(causes(calls("service: db", "", "dnsPolicy: Default", ""))).containsExactly(Cause.DNS_FAILED);
        Result outside = calls("service: ext, host: api.example.com", "", "dnsPolicy: Default", "");
        assertThat(causes(outside)).isEmpty();
        assertThat(dns(outside).queries()).isLessThanOrEqualTo(2);
    }

    @Test
    void theServerForwardsAnExternalNameOncePerPodAndTtl() {
        assertThat(dns(calls("service: ext", "", "", "")).forwarded()).isEqualTo(4);
    }

    @Test
    void cachesAndLastingConnectionsSaveLookups() {
        DnsSummary jvm = dns(calls("service: db", "preset: spring-boot", "", ""));
        assertThat(jvm.lookups()).isLessThanOrEqualTo(3);
        assertThat(jvm.cached()).isGreaterThan(50);
        assertThat(dns(direct("true", "connections: {keepAlive: 2}", "")).lookups())
                .isLessThanOrEqualTo(2);
        assertThat(dns(direct("true", "connections: {multiplex: true, maxAge: 10s}", ""))
                        .lookups())
                .isBetween(3L, 5L);
    }

    @Test
    void aPoolLooksItsHostUpOnlyToOpenAConnection() {
        Result result = calls(
                "database: pg, host: pg.example.com, pool: 1",
                "",
                "",
                "databases: [{name: pg}], timeline: [{at: 2s, database: {name: pg, down: true}},"
                        + " {at: 4s, database: {name: pg, down: false}}]");
        assertThat(causes(result)).containsExactly(Cause.DATABASE_DOWN);
        assertThat(dns(result).lookups())
                .isBetween(result.requests().failed() - 3, result.requests().failed() + 3);
    }

    @Test
    void lameduckCarriesARollout() {
        assertThat(dns(direct("true", "", ROLL)).stalled()).isZero();
        Result abrupt = direct("{lameduck: 0s}", "", ROLL);
        assertThat(dns(abrupt).stalled()).isPositive();
        assertThat(abrupt.requests().latency().max()).isBetween(Duration.ofSeconds(5), Duration.ofMillis(5100));
        assertThat(abrupt.story()).anyMatch(line -> line.text().contains("stalled"));
    }

    @Test
    void theUsersCorefileCountsAndWhatIsLeftOutIsNamed() {
        String config = "{apiVersion: v1, kind: ConfigMap, metadata: {name: coredns, namespace: kube-system}, data:"
                + " {Corefile: \".:53 {\\n health\\n autopath @kubernetes\\n kubernetes cluster.local\\n}\"}}";
        Result result = direct("true", "", ROLL, config);
        assertThat(dns(result).stalled()).isPositive();
        assertThat(result.notModelled()).singleElement().asString().contains("autopath");
    }

    @ParameterizedTest
    @CsvSource({"db, glibc, 20", "db.default.svc.cluster.local., glibc, 10", "db, musl, 5"})
    void aSilentServerFailsALookupAfterAllItsAttempts(String host, String resolver, int seconds) {
        Result result =
                direct("{replicas: 1}", "timeout: 1m, host: " + host + ", dns: {resolver: " + resolver + "}", HANG);
        assertThat(causes(result)).containsExactly(Cause.DNS_FAILED);
        assertThat(result.story()).anyMatch(line -> line.text().contains("failed after " + seconds + "s"));
    }

    @Test
    void aRepeatedQueryFollowsTheFirstToADeadNode() {
        Result result = direct("true", "timeout: 8s", "timeline: [{at: 0s, nodeDown: worker-1}]");
        CauseCount slow = result.causes().stream()
                .filter(cause -> cause.cause() == Cause.DNS_SLOW)
                .findFirst()
                .orElseThrow();
        assertThat((double) slow.failed() / dns(result).lookups()).isBetween(0.42, 0.58);
        assertThat(slow.chain()).anyMatch(line -> line.contains("worker-1"));
    }

    @Test
    void aLookupThatHasEndedIsBlamedForTheTimeoutThatItCaused() {
        Result result = direct("{conntrackRace: 10%}", "timeout: 5500ms", "apps: [{image: 'db:*', wait: 1s}]");
        assertThat(causes(result)).containsExactly(Cause.DNS_SLOW);
        assertThat(result.causes().get(0).chain()).anyMatch(line -> line.contains("conntrack"));
    }

    @Test
    void aHeadlessAnswerIsAsOldAsTheServersCacheAndTheClients() {
        String spec = "duration: 2m, cluster: {dns: {replicas: 1}}, nodes: [{count: 1}], timeline: [{at: 5s, kubectl:"
                + " rollout restart deployment/db}], traffic: [{service: db, rate: 10/s, timeout: 1s, dns: {cache: %s}}]";
        String headless = service("db", "clusterIP: None");
        long uncached = Watched.run(spec.formatted("0s"), DB, headless)
                .result()
                .requests()
                .failed();
        long cached = Watched.run(spec.formatted("25s"), DB, headless)
                .result()
                .requests()
                .failed();
        assertThat(uncached).isBetween(190L, 280L); // until 30s
        assertThat(cached).isBetween(uncached + 1, 550L); // until 55s at most
    }

    @Test
    void itIsOffByDefaultAndBadNamesAreRefused() {
        Result off = direct("false", "host: db.default", "");
        assertThat(off.dns()).isNull();
        assertThat(off.assumed()).anyMatch(each -> each.assumption().contains("without cluster.dns"));
        assertThatThrownBy(() -> direct("true", "host: 'db:80'", "")).hasMessageContaining("without a port");
    }

    @Test
    void aNeedThatLooksNothingUpIsNamed() {
        assertThat(calls("service: db", "needs: [db]", "", "").assumed().toString())
                .contains("look no name up");
        assertThat(calls("service: db", "", "", "").assumed().toString()).doesNotContain("look no name up");
    }
}
