package dev.podsim.ingress.traefik;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A real server on loopback for each behaviour. They count the requests that they see, by path. */
final class LoopbackBackends implements AutoCloseable {
    private final Map<Behaviour, ServerSocket> listeners = new EnumMap<>(Behaviour.class);
    private final Map<String, Integer> seen = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** It holds a port, and does not listen. */
    private final Socket closed = new Socket();

    LoopbackBackends() throws IOException {
        closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        for (Behaviour behaviour : EnumSet.complementOf(EnumSet.of(Behaviour.REFUSES))) {
            ServerSocket listener = new ServerSocket(0, 1024, InetAddress.getLoopbackAddress());
            listeners.put(behaviour, listener);
            threads.execute(() -> accept(listener, behaviour));
        }
    }

    String url(Behaviour behaviour) {
        ServerSocket listener = listeners.get(behaviour);
        return "http://127.0.0.1:" + (listener == null ? closed.getLocalPort() : listener.getLocalPort());
    }

    int seen(String path) {
        return seen.getOrDefault(path, 0);
    }

    private void accept(ServerSocket listener, Behaviour behaviour) {
        try {
            while (true) {
                Socket connection = listener.accept();
                threads.execute(() -> serve(connection, behaviour));
            }
        } catch (IOException e) {
            // The listener was closed.
        }
    }

    private void serve(Socket connection, Behaviour behaviour) {
        try (connection) {
            BufferedReader in = new BufferedReader(new InputStreamReader(connection.getInputStream(), US_ASCII));
            read(in);
            if (behaviour == Behaviour.IS_SILENT) {
                read(in);
            } else if (behaviour == Behaviour.CLOSES_WHEN_REUSED) {
                answer(connection, "200", "keep-alive");
                read(in);
            } else if (behaviour != Behaviour.RESETS) {
                answer(connection, behaviour.name().substring("ANSWERS_".length()), "close");
            }
        } catch (IOException e) {
            // Traefik has given the connection up.
        }
    }

    private void read(BufferedReader in) throws IOException {
        String line = in.readLine();
        if (line != null) {
            seen.merge(line.split(" ", -1)[1], 1, Integer::sum);
        }
        while (line != null && !line.isEmpty()) {
            line = in.readLine();
        }
    }

    private static void answer(Socket connection, String status, String then) throws IOException {
        String head = "HTTP/1.1 " + status + " Status\r\nContent-Length: 0\r\nConnection: " + then + "\r\n\r\n";
        connection.getOutputStream().write(head.getBytes(US_ASCII));
    }

    @Override
    public void close() throws IOException {
        closed.close();
        for (ServerSocket listener : listeners.values()) {
            listener.close();
        }
        threads.shutdown();
    }
}
