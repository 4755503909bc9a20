package dev.podsim.scenarios;

import dev.podsim.Result;
import dev.podsim.result.Cause;
import dev.podsim.result.CauseCount;
import java.util.List;

/** Manifests for tests of the mesh. */
final class Istio {
    static final String NAMESPACE = namespace("istio-injection: enabled");
    static final String PLAIN = "annotations: {sidecar.istio.io/nativeSidecar: 'false'}";

    private Istio() {}

    static String namespace(String labels) {
        return "{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {" + labels + "}}}";
    }

    /** Its pods have the labels app, which is its name up to a dash, and version, which is its name. */
    static String deployment(String name, int replicas, String metadata, String container) {
        String labels = "app: " + name.split("-", -1)[0] + ", version: " + name;
        return "{apiVersion: apps/v1, kind: Deployment, metadata: {name: " + name + "}, spec: {replicas: " + replicas
                + ", selector: {matchLabels: {" + labels + "}}, template: {metadata: {labels: {" + labels + "}, "
                + metadata
                + "}, spec: {containers: [{name: app, image: '" + name + ":1', " + container + "}]}}}}";
    }

    static String deployment(String name, int replicas) {
        return deployment(name, replicas, "", "");
    }

    static String service(String name, String port) {
        return Watched.object(
                "Service", name, "spec: {selector: {app: " + name + "}, ports: [{port: 80, " + port + "}]}");
    }

    static String object(String kind, String name, String spec) {
        return "{apiVersion: networking.istio.io/v1, kind: " + kind + ", metadata: {name: " + name + "}, spec: {" + spec
                + "}}";
    }

    /** The VirtualService web, with one route to the Service web that has these fields too. */
    static String route(String fields) {
        return object(
                "VirtualService", "web", "hosts: [web], http: [{route: [{destination: {host: web}}], " + fields + "}]");
    }

    static String policy(String fields) {
        return object("DestinationRule", "web", "host: web, trafficPolicy: {" + fields + "}");
    }

    static List<Cause> causes(Result result) {
        return result.causes().stream().map(CauseCount::cause).toList();
    }
}
