package dev.podsim.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;

/** The one client of both API servers: JSON over HTTP/1.1 and TLS, on connections that are kept alive. */
final class ApiClient {
    /** Something that may fail until a server is up. */
    interface Attempt {
        boolean succeeds() throws IOException;
    }

    private static final long PATIENCE_NANOS = 120_000_000_000L;

    private final URI url;
    private final String token;
    private final SSLSocketFactory sockets;

    ApiClient(URI url, String token, byte[] certificate) throws IOException {
        this.url = url;
        this.token = token;
        try {
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setCertificateEntry(
                    "server",
                    CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(certificate)));
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            sockets = context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    String get(String path) throws IOException {
        return send("GET", path, "");
    }

    /** Reads an answer and drops it, so that the client takes little of the machine. */
    void fetch(String path) throws IOException {
        try (InputStream answer = open("GET", path, "")) {
            answer.transferTo(OutputStream.nullOutputStream());
        }
    }

    /** Single quotes in the body stand for double ones. */
    String send(String method, String path, String body) throws IOException {
        try (InputStream answer = open(method, path, body)) {
            return new String(answer.readAllBytes(), UTF_8);
        }
    }

    private InputStream open(String method, String path, String body) throws IOException {
        HttpsURLConnection connection =
                (HttpsURLConnection) url.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
        connection.setSSLSocketFactory(sockets);
        connection.setRequestMethod(method);
        connection.setRequestProperty("Authorization", "Bearer " + token);
        connection.setRequestProperty("Accept", "application/json");
        if (!body.isEmpty()) {
            connection.setRequestProperty("Content-Type", "application/json");
            connection.setDoOutput(true);
            connection.getOutputStream().write(body.replace('\'', '"').getBytes(UTF_8));
        }
        return connection.getInputStream();
    }

    /** Tries again after pauses of a hundredth of the time so far, so that neither waiting nor asking costs much. */
    static void await(String what, Attempt attempt) throws IOException, InterruptedException {
        long began = System.nanoTime();
        IOException last = null;
        for (long waited = 0; waited < PATIENCE_NANOS; waited = System.nanoTime() - began) {
            try {
                if (attempt.succeeds()) {
                    return;
                }
            } catch (IOException e) {
                last = e;
            }
            Thread.sleep(1 + waited / 100_000_000);
        }
        throw new IOException("gave up waiting for " + what, last);
    }
}
