package dev.podsim.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** What the real kubectl makes of discovery, OpenAPI, Tables and protobuf. */
@EnabledIfEnvironmentVariable(named = Tool.FOLDER, matches = ".+")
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
        assertThat(kubectl("create -f it.yaml", DEFINITION)).contains("created");
        served.runFor(Duration.ofSeconds(1));
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @Test
    void apiResourcesListsBuiltInAndCustomKinds() throws IOException {
        assertThat(kubectl("api-resources"))
                .contains("deployments deploy apps/v1 true Deployment", "sites st example.com/v1 true Site")
                .contains("nodes metrics.k8s.io/v1beta1 false NodeMetrics");
    }

    @Test
    void explainDescribesBuiltInAndCustomFields() throws IOException {
        assertThat(kubectl("explain deployment.spec.template.spec.containers.ports"))
                .contains(
                        "FIELD: ports <[]ContainerPort>", "containerPort <integer> -required-", "enum: SCTP, TCP, UDP")
                .doesNotContain("<no description>");
        assertThat(kubectl("explain site.spec.size")).contains("FIELD: size <integer>", "How many pods serve it.");
    }

    @Test
    void createSendsProtobuf() throws IOException {
        assertThat(kubectl("create deployment api --image=shop/api:1 --replicas=0 --port=80 -v=8"))
                .contains("Content-Type: application/vnd.kubernetes.protobuf", "deployment.apps/api created");
        assertThat(kubectl("get deployment api -o jsonpath={.spec.replicas},{..containerPort},{..image}"))
                .isEqualTo("0,80,shop/api:1");
    }

    @Test
    void applyComputesItsPatchFromTheMergeKeys() throws IOException {
        String account = "{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}, secrets: [{name: %s}]}";
        kubectl("apply -f it.yaml", account.replace("%s", "mine"));
        kubectl("patch serviceaccount robot -p {\"secrets\":[{\"name\":\"theirs\"}]}");

        assertThat(kubectl("apply -f it.yaml", account.replace("%s", "new")))
                .isEqualTo("serviceaccount/robot configured");
        assertThat(kubectl("get serviceaccount robot -o jsonpath={.secrets[*].name}")
                        .split(" ", -1))
                .containsExactlyInAnyOrder("new", "theirs");
    }

    @Test
    void aMisspeltFieldIsRefusedByTheServerOrInAListByKubectl() throws IOException {
        String map = "{apiVersion: v1, kind: ConfigMap, metadata: {name: listed}, dada: {}}";
        String list = "{apiVersion: v1, kind: List, items: [" + map + "]}";

        assertThat(kubectl("apply -f it.yaml", map)).contains("Error from server", "dada");
        assertThat(kubectl("apply -f it.yaml", list))
                .contains("unknown field \"dada\" in io.k8s.api.core.v1.ConfigMap");
        assertThat(kubectl("apply -f it.yaml", list.replace("dada", "data"))).isEqualTo("configmap/listed created");
    }

    @Test
    void getPrintsTheServersColumns() throws IOException {
        kubectl(
                "apply -f it.yaml",
                "{apiVersion: example.com/v1, kind: Site, metadata: {name: blog}, spec: {size: 3, host: a.example}}");

        assertThat(kubectl("get st")).isEqualTo("NAME SIZE blog 3");
        assertThat(kubectl("get st -o wide")).isEqualTo("NAME SIZE HOST blog 3 a.example");
        assertThat(kubectl("get deployment web")).startsWith("NAME READY UP-TO-DATE AVAILABLE AGE web 2/2 2 2 ");
        assertThat(kubectl("get deployment web --subresource=scale")).startsWith("NAME DESIRED AVAILABLE AGE web 2 2 ");
    }

    /** What it printed, with single spaces between the words. The manifest is in the file {@code it.yaml}. */
    private static String kubectl(String line, String manifest) throws IOException {
        // Without the first line, kubectl takes a brace for the start of JSON.
        Files.writeString(folder.resolve("it.yaml"), "---\n" + manifest);
        return new Tool("kubectl", served.server, folder)
                .attempt(line)
                .output()
                .strip()
                .replaceAll("\\s+", " ");
    }

    private static String kubectl(String line) throws IOException {
        return kubectl(line, "");
    }
}
