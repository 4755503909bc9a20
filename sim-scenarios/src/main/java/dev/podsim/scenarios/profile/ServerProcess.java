package dev.podsim.scenarios.profile;

import dev.podsim.document.BadInputException;
import dev.podsim.document.Problem;
import dev.podsim.document.Source;
import java.io.IOException;
import java.io.Reader;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A command that has been started, with all the processes that it makes. Closing it, or the JVM's end, kills them. */
final class ServerProcess implements AutoCloseable {
    private static final int LINES_SHOWN = 12;
    private static final int MOST_OUTPUT = 1 << 16;

    final int port;
    final long startedAt;

    private final Path folder;
    private final Process process;
    private final Set<ProcessHandle> family = ConcurrentHashMap.newKeySet();
    private final Thread onExit = new Thread(this::kill);

    /** The beginning of what it has printed, and the end. */
    private final StringBuilder head = new StringBuilder();

    private final StringBuilder tail = new StringBuilder();

    private ServerProcess(List<String> command, int port) throws IOException {
        this.port = port;
        folder = Files.createTempDirectory("podsim-profile");
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("PORT", Integer.toString(port));
        builder.environment().merge("JAVA_TOOL_OPTIONS", GcLog.flags(folder), (own, ours) -> own + " " + ours);
        startedAt = System.nanoTime();
        try {
            process = builder.start();
        } catch (IOException e) {
            Files.delete(folder);
            throw e;
        }
        family.add(process.toHandle());
        Runtime.getRuntime().addShutdownHook(onExit);
        Thread reader = new Thread(this::readOutput);
        reader.setDaemon(true);
        reader.start();
    }

    /** With a {@code port} of 0 it takes a free one. */
    static ServerProcess start(List<String> command, int port) {
        int free;
        try (ServerSocket socket = new ServerSocket(port, 1, Requester.LOOPBACK)) {
            free = socket.getLocalPort();
        } catch (IOException e) {
            throw new BadInputException(
                    Source.NONE,
                    "cannot use port " + port + ": " + e.getMessage() + ". Stop what listens there, or choose another");
        }
        try {
            return new ServerProcess(command, free);
        } catch (IOException e) {
            throw new BadInputException(Source.NONE, "cannot start the server: " + e.getMessage());
        }
    }

    private void readOutput() {
        char[] chunk = new char[8192];
        try (Reader output = process.inputReader()) {
            for (int length = output.read(chunk); length >= 0; length = output.read(chunk)) {
                synchronized (this) {
                    head.append(chunk, 0, Math.max(0, Math.min(length, MOST_OUTPUT - head.length())));
                    tail.append(chunk, 0, length).delete(0, Math.max(0, tail.length() - MOST_OUTPUT));
                }
            }
        } catch (IOException closed) {
            // The process has been killed.
        }
    }

    synchronized String firstOutput() {
        return head.toString();
    }

    synchronized String lastOutput() {
        return tail.toString();
    }

    /** The command's own process first, then those that it has made and that still run. */
    List<ProcessHandle> processes() {
        List.copyOf(family).forEach(member -> member.children().forEach(family::add));
        process.descendants().forEach(family::add);
        family.removeIf(member -> !member.isAlive());
        return family.stream()
                .sorted(Comparator.comparing((ProcessHandle member) -> member.pid() != process.pid()))
                .toList();
    }

    Process process() {
        return process;
    }

    Optional<GcLog> gcLog() {
        return GcLog.read(folder);
    }

    /** Bad input, with the last lines that it has printed. */
    BadInputException failure(String what) {
        List<String> lines = lastOutput()
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("Picked up JAVA_TOOL_OPTIONS"))
                .toList();
        List<Problem> problems = new ArrayList<>(List.of(new Problem(Source.NONE, what)));
        lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size())
                .forEach(line ->
                        problems.add(new Problem(Source.NONE, "it printed: " + StringUtils.abbreviate(line, 200))));
        return new BadInputException(problems);
    }

    private void kill() {
        List<ProcessHandle> all = Stream.concat(processes().stream(), ProcFiles.detached(folder.toString()))
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
            Files.delete(folder);
        } catch (IOException left) {
            // Only a log in the temporary folder stays behind.
        }
    }

    @Override
    public void close() {
        kill();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }
}
