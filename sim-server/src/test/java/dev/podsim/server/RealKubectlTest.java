package dev.podsim.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(named = Tool.FOLDER, matches = ".+")
class RealKubectlTest {
    private static final String API = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: api}
            spec:
              replicas: 2
              selector: {matchLabels: {app: api}}
              template:
                metadata: {labels: {app: api}}
                spec: {containers: [{name: app, image: "shop/api:1"}]}
            """;

    private final PodsimServer server =
            PodsimServer.start(Served.WEB, PodsimServer.Options.DEFAULT.withPace(Pace.speed(20)));

    @TempDir
    Path home;

    private Tool kubectl;

    @BeforeEach
    void connect() throws IOException {
        kubectl = new Tool("kubectl", server, home);
    }

    @AfterEach
    void close() {
        server.close();
    }

    @Test
    void createsWaitsAndDeletes() {
        kubectl.run("create namespace shop");
        kubectl.run("-n shop create deployment cart --image=shop/cart:1 --replicas=2");
        kubectl.run("-n shop create configmap settings --from-literal=colour=red");
        kubectl.run("-n shop expose deployment cart --port=80");
        kubectl.run("-n shop wait --for=condition=Available deployment/cart");

        assertThat(kubectl.run("-n shop get all"))
                .containsPattern("deployment.apps/cart +2/2 +2 +2")
                .containsPattern("pod/cart-\\S+ +1/1 +Running +0")
                .contains("service/cart");
        assertThat(kubectl.run("-n shop get cm settings -o jsonpath={.data.colour}"))
                .isEqualTo("red");
        assertThat(kubectl.attempt("create namespace shop").output()).contains("already exists");
        kubectl.run("delete namespace shop");
        assertThat(kubectl.run("get pods -A")).doesNotContain("cart");
    }

    @Test
    void appliesAndDiffs() throws IOException {
        Path file = Files.writeString(home.resolve("api.yaml"), API);
        assertThat(kubectl.run("apply -f api.yaml")).isEqualTo("deployment.apps/api created\n");
        assertThat(kubectl.run("apply -f api.yaml")).isEqualTo("deployment.apps/api unchanged\n");
        assertThat(kubectl.run("diff -f api.yaml")).isEmpty();

        Files.writeString(file, API.replace("api:1", "api:2"));
        Tool.Answer diff = kubectl.attempt("diff -f api.yaml");
        assertThat(diff.status()).isOne();
        assertThat(diff.output()).containsPattern("(?m)^\\+ +- image: shop/api:2");
        assertThat(kubectl.run("apply -f api.yaml")).isEqualTo("deployment.apps/api configured\n");
        assertThat(kubectl.run("apply --server-side -f api.yaml")).contains("serverside-applied");

        Files.writeString(file, API.replace("replicas", "replicsa"));
        assertThat(kubectl.attempt("apply -f api.yaml").output()).contains("unknown field \"spec.replicsa\"");
    }

    @Test
    void rollsOutAndBack() {
        kubectl.run("set image deployment/web app=shop/web:2");
        assertThat(kubectl.run("rollout status deployment/web")).contains("successfully rolled out");
        assertThat(kubectl.run("rollout history deployment/web")).containsPattern("(?s)\n1 .*\n2 ");

        kubectl.run("rollout undo deployment/web");
        kubectl.run("scale deployment/web --replicas=3");
        kubectl.run("rollout restart deployment/web");
        kubectl.run("rollout status deployment/web");
        assertThat(kubectl.run("get deployment web -o wide")).containsPattern("3/3 .* shop/web:1");
    }

    @Test
    void drainsANodeWithinABudget() {
        kubectl.run("create pdb web --selector=app=web --min-available=1");
        String node = kubectl.run("get pods -o jsonpath={.items[0].spec.nodeName}");

        assertThat(kubectl.run("drain " + node)).contains("evicting pod default/web-", "node/" + node + " drained");
        assertThat(kubectl.run("get node " + node)).contains("Ready,SchedulingDisabled");
        assertThat(kubectl.run("get pods -o wide")).doesNotContain(node);
        kubectl.run("uncordon " + node);
    }

    @Test
    void explainsDescribesAndMeasures() {
        kubectl.run("rollout restart deployment/web");
        kubectl.run("rollout status deployment/web");

        assertThat(kubectl.run("explain deployment.spec.strategy"))
                .contains("rollingUpdate\t<RollingUpdateDeployment>");
        assertThat(kubectl.run("describe deployment web")).contains("2 desired", "ScalingReplicaSet");
        assertThat(kubectl.run("describe pods")).contains("Scheduled", "Image:");
        assertThat(kubectl.run("describe nodes")).contains("Allocated resources", "HolderIdentity");
        assertThat(kubectl.run("describe service web")).containsPattern("Endpoints: +10\\.");
        assertThat(kubectl.run("events")).contains("Scaled up replica set");
        assertThat(kubectl.run("top nodes")).containsPattern("worker-1 +\\d+m +\\d+% +\\d+Mi");
        assertThat(kubectl.run("logs deployment/web")).contains("The process started from the image shop/web:1");
    }

    @Test
    void topShowsPodsThatWereThereAtTheStart() {
        assertThat(kubectl.run("top pods --containers")).containsPattern("web-\\S+ +app +\\d+m +\\d+Mi");
    }

    @Test
    void isToldWhatIsNotSimulated() {
        assertThat(kubectl.attempt("exec deployment/web -- ls").output()).contains("podsim does not simulate exec");
        assertThat(kubectl.attempt("port-forward deployment/web :8080").output())
                .contains("podsim does not simulate port-forward");
        assertThat(kubectl.run("create role reader --verb=get --resource=pods"))
                .contains("Warning: podsim stores RBAC objects");
        assertThat(kubectl.run("auth can-i delete pods")).isEqualTo("yes\n");
        assertThat(kubectl.run("get pods --as=nobody")).contains("Warning: podsim does not simulate RBAC");
        assertThat(kubectl.run("auth whoami")).contains("podsim");
    }
}
