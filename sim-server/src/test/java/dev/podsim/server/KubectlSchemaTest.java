package dev.podsim.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the real kubectl makes of discovery, OpenAPI, Tables and protobuf. It is skipped unless kubectl is on the PATH. */
class KubectlSchemaTest {
    private static final String DEFINITION = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: sites.example.com}
            spec:
              group: example.com
              scope: Namespaced
              names: {plural: sites, kind: Site, shortNames: [st]}
              versions:
              - name: v1
                served: true
                storage: true
                additionalPrinterColumns:
                - {name: Size, type: integer, jsonPath: .spec.size}
                - {name: Host, type: string, jsonPath: .spec.host, priority: 1}
                schema:
                  openAPIV3Schema:
                    type: object
                    properties:
                      spec:
                        type: object
                        properties: {size: {type: integer, description: How many pods serve it.}, host: {type: string}}
            """;

    @TempDir
    private static Path folder;

    private static Served served;

    @BeforeAll
    static void serve() throws IOException {
        served = new Served(Served.WEB);
        assumeTrue(Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(each -> Files.isExecutable(Path.of(each, "kubectl"))));
        Files.writeString(folder.resolve("config"), served.server.kubeconfig());
        assertThat(kubectl("create -f -", DEFINITION)).contains("created");
        served.runFor(Duration.ofSeconds(1));
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @Test
    void apiResourcesListsBuiltInAndCustomKinds() {
        assertThat(kubectl("api-resources", ""))
                .contains("deployments deploy apps/v1 true Deployment", "sites st example.com/v1 true Site")
                .contains("nodes metrics.k8s.io/v1beta1 false NodeMetrics");
    }

    @Test
    void explainDescribesBuiltInAndCustomFields() {
        assertThat(kubectl("explain deployment.spec.template.spec.containers.ports", ""))
                .contains("FIELD: ports <[]ContainerPort>", "containerPort <integer> -required-", "enum: SCTP, TCP, UDP")
                .doesNotContain("<no description>");
        assertThat(kubectl("explain site.spec.size", "")).contains("FIELD: size <integer>", "How many pods serve it.");
    }

    @Test
    void createSendsProtobuf() {
        assertThat(kubectl("create deployment api --image=shop/api:1 --replicas=0 --port=80 -v=8", ""))
                .contains("Content-Type: application/vnd.kubernetes.protobuf", "deployment.apps/api created");
        assertThat(kubectl("get deployment api -o jsonpath={.spec.replicas},{..containerPort},{..image}", ""))
                .isEqualTo("0,80,shop/api:1");
    }

    @Test
    void applyComputesItsPatchFromTheMergeKeys() {
        String account = "{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}, secrets: [{name: %s}]}";
        kubectl("apply -f -", account.replace("%s", "mine"));
        kubectl("patch serviceaccount robot -p {\"secrets\":[{\"name\":\"theirs\"}]}", "");

        assertThat(kubectl("apply -f -", account.replace("%s", "new"))).isEqualTo("serviceaccount/robot configured");
        assertThat(kubectl("get serviceaccount robot -o jsonpath={.secrets[*].name}", "").split(" ", -1))
                .containsExactlyInAnyOrder("new", "theirs");
    }

    @Test
    void aMisspeltFieldIsRefusedByTheServerOrInAListByKubectl() {
        String map = "{apiVersion: v1, kind: ConfigMap, metadata: {name: listed}, dada: {}}";
        String list = "{apiVersion: v1, kind: List, items: [" + map + "]}";

        assertThat(kubectl("apply -f -", map)).contains("Error from server", "dada");
        assertThat(kubectl("apply -f -", list)).contains("unknown field \"dada\" in io.k8s.api.core.v1.ConfigMap");
        assertThat(kubectl("apply -f -", list.replace("dada", "data"))).isEqualTo("configmap/listed created");
    }

    @Test
    void getPrintsTheServersColumns() {
        kubectl("apply -f -", "{apiVersion: example.com/v1, kind: Site, metadata: {name: blog}, spec: {size: 3, host: a.example}}");

        assertThat(kubectl("get st", "")).isEqualTo("NAME SIZE blog 3");
        assertThat(kubectl("get st -o wide", "")).isEqualTo("NAME SIZE HOST blog 3 a.example");
        assertThat(kubectl("get deployment web", "")).startsWith("NAME READY UP-TO-DATE AVAILABLE AGE web 2/2 2 2 ");
    }

    /** What it printed, with single spaces between the words. */
    private static String kubectl(String line, String input) {
        List<String> command = new ArrayList<>(
                List.of("kubectl", "--kubeconfig=" + folder.resolve("config"), "--cache-dir=" + folder.resolve("cache")));
        command.addAll(List.of(line.split(" ", -1)));
        try {
            Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
            // Without the first line, kubectl takes a brace for the start of JSON.
            process.getOutputStream().write(input.isEmpty() ? new byte[0] : ("---\n" + input).getBytes(UTF_8));
            process.getOutputStream().close();
            return new String(process.getInputStream().readAllBytes(), UTF_8).strip().replaceAll("\\s+", " ");
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
