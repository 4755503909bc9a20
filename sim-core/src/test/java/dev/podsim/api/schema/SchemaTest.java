package dev.podsim.api.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.api.schema.Shape.ListOf;
import dev.podsim.api.schema.Shape.ListType;
import dev.podsim.api.schema.Shape.MapOf;
import dev.podsim.api.schema.Shape.Scalar;
import dev.podsim.api.schema.Shape.Struct;
import dev.podsim.document.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {

    @ParameterizedTest
    @CsvSource(textBlock = """
            apps/v1,  Deployment, spec.template.spec.containers.[].lifecycle.preStop.sleep.seconds,  INTEGER
            apps/v1,  Deployment, spec.strategy.rollingUpdate.maxSurge,                              INT_OR_STRING
            apps/v1,  Deployment, spec.paused,                                                       BOOLEAN
            batch/v1, CronJob,    spec.jobTemplate.spec.template.spec.containers.[].args.[],         STRING
            v1,       Pod,        spec.containers.[].resources.limits.{},                            QUANTITY
            v1,       Pod,        spec.containers.[].restartPolicyRules.[].exitCodes.values.[],      INTEGER
            v1,       Pod,        spec.hostnameOverride,                                             STRING
            v1,       Pod,        metadata.creationTimestamp,                                        STRING
            v1,       Pod,        metadata.managedFields.[].fieldsV1,                                ANY
            v1,       Event,      eventTime,                                                         STRING
            v1,       LimitRange, spec.limits.[].default.{},                                         QUANTITY
            """)
    void knowsTheTypeOfAField(String apiVersion, String kind, String path, Scalar expected) {
        assertThat(at(apiVersion, kind, path)).isEqualTo(expected);
    }

    @Test
    void knowsNoMisspeltField() {
        assertThat(at("apps/v1", "Deployment", "spec.replica")).isNull();
        assertThat(at("apps/v1", "Deployment", "spec.Replicas")).isNull();
        assertThat(at("apps/v1", "Deployment", "additionalProperties")).isNull();
    }

    @Test
    void knowsNoFieldOfALaterRelease() {
        assertThat(at("v1", "Pod", "spec.workloadRef")).isNull();
    }

    @Test
    void namesAStructAndItsFields() {
        Struct action = (Struct) at("v1", "Pod", "spec.containers.[].readinessProbe.httpGet");
        assertThat(action.name()).isEqualTo("HTTPGetAction");
        assertThat(action.fieldNames()).containsExactly("host", "httpHeaders", "path", "port", "scheme");
    }

    @Test
    void aTypeIsTheSameWhereverItIsUsed() {
        assertThat(at("apps/v1", "StatefulSet", "spec.template.spec")).isEqualTo(at("v1", "Pod", "spec"));
        assertThat(at("autoscaling/v1", "HorizontalPodAutoscaler", "spec"))
                .isNotEqualTo(at("autoscaling/v2", "HorizontalPodAutoscaler", "spec"));
    }

    @Test
    void listsOnlyVersionsThatAreServed() {
        assertThat(Schema.apiVersionsOf("HorizontalPodAutoscaler")).containsExactly("autoscaling/v1", "autoscaling/v2");
        assertThat(Schema.apiVersionsOf("PodDisruptionBudget")).containsExactly("policy/v1");
        assertThat(Schema.apiVersionsOf("Ingress")).containsExactly("networking.k8s.io/v1");
        assertThat(Schema.apiVersionsOf("PodSecurityPolicy")).isEmpty();
        assertThat(Schema.ofKind("batch/v1beta1", "CronJob")).isEmpty();
        assertThat(Schema.ofKind("apps", "v1/Deployment")).isEmpty();
    }

    @Test
    void listsTheKindsOfAVersion() {
        assertThat(Schema.kindsOf("apps/v1"))
                .containsExactly("ControllerRevision", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet");
        assertThat(Schema.kindsOf("v1")).contains("Pod", "Service", "ConfigMap").doesNotContain("Deployment");
        assertThat(Schema.kindsOf("cert-manager.io/v1")).isEmpty();
    }

    @Test
    void knowsHowAListIsMerged() {
        ListOf ports = (ListOf) at("v1", "Pod", "spec.containers.[].ports");

        assertThat(ports)
                .isEqualTo(new ListOf(
                        ports.item(),
                        ListType.MAP,
                        List.of("containerPort", "protocol"),
                        "containerPort",
                        true,
                        false));
        assertThat(((Struct) ports.item()).defaultOf("protocol")).isEqualTo(Value.of("TCP"));
        assertThat(at("v1", "Pod", "metadata.finalizers"))
                .isEqualTo(new ListOf(Scalar.STRING, ListType.SET, List.of(), "", true, false));
        assertThat(((ListOf) at("v1", "Pod", "spec.tolerations")).type()).isEqualTo(ListType.ATOMIC);
        assertThat(((ListOf) at("v1", "Pod", "spec.volumes")).retainsKeys()).isTrue();
    }

    @Test
    void knowsWhatIsReplacedAsAWhole() {
        assertThat(((Struct) at("apps/v1", "Deployment", "spec.selector")).atomic())
                .isTrue();
        assertThat(((MapOf) at("v1", "Service", "spec.selector")).atomic()).isTrue();
        assertThat(((MapOf) at("v1", "Service", "metadata.labels")).atomic()).isFalse();
        assertThat(((Struct) at("v1", "PersistentVolume", "spec.claimRef")).atomic())
                .as("the field overrides its type, an atomic ObjectReference")
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"replicas, KEPT", "paused, OMITTED", "template, ALWAYS_WRITTEN", "strategy, ALWAYS_WRITTEN"})
    void knowsWhatGoDoesWithAZero(String field, Shape.Zero expected) {
        assertThat(((Struct) at("apps/v1", "Deployment", "spec")).zero(field)).isEqualTo(expected);
    }

    @Test
    void everyTypeThatAKindUsesIsFound() {
        Set<String> seen = new HashSet<>();
        Schema.kinds().forEach(kind -> visit(kind.type(), seen));

        assertThat(seen).hasSizeGreaterThan(480).contains("apiextensions.v1.JSONSchemaProps", "autoscaling.v1.Scale");
        assertThatThrownBy(() -> BuiltInType.named("core.v1.Po")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> BuiltInType.named("a")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> BuiltInType.named("z")).isInstanceOf(IllegalArgumentException.class);
    }

    private static void visit(BuiltInType type, Set<String> seen) {
        if (seen.add(type.name())) {
            for (BuiltInField field : type.fields()) {
                assertThat(field.shape()).isNotNull();
                if (field.elementType().contains(".")) {
                    visit(BuiltInType.named(field.elementType()), seen);
                }
            }
        }
    }

    private static Shape at(String apiVersion, String kind, String path) {
        Shape shape = Schema.ofKind(apiVersion, kind).orElseThrow();
        for (String step : path.split("\\.", -1)) {
            shape = switch (step) {
                case "[]" -> ((ListOf) shape).item();
                case "{}" -> ((MapOf) shape).value();
                default -> ((Struct) shape).field(step);
            };
        }
        return shape;
    }
}
