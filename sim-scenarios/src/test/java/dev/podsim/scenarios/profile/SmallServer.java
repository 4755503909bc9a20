package dev.podsim.scenarios.profile;

import com.sun.net.httpserver.HttpServer;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;

/** A server to profile. It crashes if its first argument says so, and writes its process id into the file that the second names. */
final class SmallServer {
    private SmallServer() {}

    @SuppressWarnings("AddressSelection") // it is an address, and no name
    public static void main(String[] args) throws Exception {
        if (args.length > 1) {
            Files.writeString(
                    Path.of(args[1]), Long.toString(ProcessHandle.current().pid()));
        }
        if (args[0].equals("crash")) {
            System.out.println("the database is not there");
            System.exit(3);
        }
        HttpServer server =
                HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.parseInt(System.getenv("PORT"))), 100);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", exchange -> {
            try (exchange) {
                Thread.sleep(30);
                exchange.getResponseHeaders()
                        .add(
                                "Location",
                                "http://127.0.0.1:" + server.getAddress().getPort() + "/broken");
                String path = exchange.getRequestURI().getPath();
                exchange.sendResponseHeaders(path.equals("/broken") ? 500 : 302, -1);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        server.start();
    }
}
