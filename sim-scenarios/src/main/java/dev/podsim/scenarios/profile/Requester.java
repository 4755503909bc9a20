package dev.podsim.scenarios.profile;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URL;

/** Sends a GET to the server on a connection of its own. It follows no redirect and uses no proxy. */
record Requester(int port) {
    static final String HOST = "127.0.0.1";

    @SuppressWarnings("AddressSelection") // it is an address, and no name
    static final InetAddress LOOPBACK = new InetSocketAddress(HOST, 0).getAddress();

    /** Stands for the status of a request that got no answer. */
    static final int NO_ANSWER = 0;

    private static final int TIMEOUT_MILLIS = 20_000;

    static boolean isSuccess(int status) {
        return status >= 200 && status < 400;
    }

    int get(String path) {
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) new URL("http", HOST, port, path).openConnection(Proxy.NO_PROXY);
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            connection.setRequestProperty("Connection", "close");
            connection.setRequestProperty("Accept", "*/*");
            try {
                int status = connection.getResponseCode();
                if (isSuccess(status)) {
                    connection.getInputStream().transferTo(OutputStream.nullOutputStream());
                }
                return Math.max(NO_ANSWER, status);
            } finally {
                connection.disconnect();
            }
        } catch (IOException failed) {
            return NO_ANSWER;
        }
    }

    Socket connect() throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            socket.connect(new InetSocketAddress(LOOPBACK, port), TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    boolean isListening() {
        try (Socket socket = connect()) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }
}
