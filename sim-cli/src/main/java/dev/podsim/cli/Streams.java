package dev.podsim.cli;

import dev.podsim.document.Problem;
import dev.podsim.scenarios.Terminal;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Collectors;
import picocli.CommandLine.Help.Ansi;

/** The standard streams, and what can be shown on them. */
record Streams(InputStream in, OutputStream out, PrintStream err, Terminal terminal) {
    /** Not {@code System.out}, which would hide a full disk. */
    static Streams ofProcess() {
        return new Streams(
                new FileInputStream(FileDescriptor.in),
                new StandardOutput(),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8),
                new Terminal("UTF-8".equals(System.getProperty("native.encoding")), Ansi.AUTO.enabled()));
    }

    /** Whether it is the name that stands for standard input, or output. */
    static boolean isStandard(Path path) {
        return path.toString().equals("-");
    }

    void print(String text) {
        try {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw OutputFile.unwritable("standard output", e);
        }
    }

    void warn(Problem warning) {
        complain("warning: " + warning);
    }

    /** Writes to standard error. A message may quote the user's input, so its later lines are set off from the first. */
    void complain(String message) {
        err.println(
                message.lines().map(terminal::printable).collect(Collectors.joining(System.lineSeparator() + "  ")));
    }
}
