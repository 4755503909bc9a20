package dev.podsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podsim.Scenario;
import dev.podsim.server.Pace;
import dev.podsim.server.PodsimServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;

/** Sends a server the requests that clients begin with, so that the launcher can archive the classes that they load. */
final class ServeRehearsal {
    private static final String DEPLOYMENTS = "/apis/apps/v1/namespaces/default/deployments";
    private static final String DEPLOYMENT = """
            {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": {
              "selector": {"matchLabels": {"app": "web"}},
              "template": {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [
                {"name": "app", "image": "web:1", "resources": {"requests": {"cpu": "100m"}}}]}}}}""";

    private ServeRehearsal() {}

    public static void main(String[] args) throws IOException {
        PodsimServer.Options options = PodsimServer.Options.DEFAULT.withPace(Pace.speed(100));
        try (PodsimServer server = PodsimServer.start(Scenario.named("serve").build(), options)) {
            send(server, "GET /version", "", "");
            send(
                    server,
                    "GET /apis",
                    "Accept: application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList",
                    "");
            send(server, "GET /openapi/v3", "", "");
            send(server, "POST " + DEPLOYMENTS, "", DEPLOYMENT);
            send(
                    server,
                    "PATCH " + DEPLOYMENTS + "/web?fieldManager=podsim",
                    "Content-Type: application/apply-patch+yaml",
                    DEPLOYMENT);
            send(server, "GET /api/v1/pods?watch=true&timeoutSeconds=1", "", "");
            send(server, "GET /api/v1/pods", "Accept: application/json;as=Table;g=meta.k8s.io;v=v1", "");
            send(server, "GET /api/v1/nodes", "", "");
        }
    }

    private static void send(PodsimServer server, String line, String header, String body) throws IOException {
        try (Socket socket = server.sslContext()
                .getSocketFactory()
                .createSocket(server.url().getHost(), server.url().getPort())) {
            String request = line + " HTTP/1.1\r\nConnection: close\r\nAuthorization: Bearer " + server.token()
                    + "\r\nContent-Length: " + body.length() + (header.isEmpty() ? "" : "\r\n" + header) + "\r\n\r\n";
            socket.getOutputStream().write((request + body).getBytes(UTF_8));
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        }
    }
}
