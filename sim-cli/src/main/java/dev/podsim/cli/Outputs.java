package dev.podsim.cli;

import dev.podsim.document.BadInputException;
import dev.podsim.document.Mapping;
import dev.podsim.document.Source;
import dev.podsim.scenarios.output.ResultJson;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files that a command makes of its answer. All are opened first, so that no long work ends in a refusal. */
final class Outputs<T> {
    /** Writes an answer in one format. */
    interface Format<T> {
        void write(T answer, OutputStream out) throws IOException;
    }

    private record Wanted<T>(Path path, Format<T> format) {}

    private final List<Wanted<T>> files = new ArrayList<>();
    private final List<Path> inputs;
    private final Streams streams;

    Outputs(List<Path> inputs, Streams streams) {
        this.inputs = inputs;
        this.streams = streams;
    }

    /** Refuses two flags that name one file. */
    static void checkDistinct(String flag, @Nullable Path path, String otherFlag, @Nullable Path other) {
        if (path != null && other != null && absolute(path).equals(absolute(other))) {
            throw new BadInputException(
                    Source.NONE, flag + " and " + otherFlag + " name the same file. Give each its own");
        }
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    Outputs<T> add(@Nullable Path path, Format<T> format) {
        if (path != null) {
            files.add(new Wanted<>(path, format));
        }
        return this;
    }

    private boolean takeStandardOutput() {
        return files.stream().anyMatch(file -> file.path.toString().equals("-"));
    }

    /** Does the work, writes the files, and prints the answer, unless a file went to standard output in its place. */
    T deliver(Supplier<T> work, boolean asJson, Function<T, Mapping> json, Function<T, String> text) {
        if (asJson && takeStandardOutput()) {
            throw new BadInputException(
                    Source.NONE, "--json needs standard output for itself. Name a file instead of -");
        }
        T answer = around(0, work);
        try {
            if (asJson) {
                ResultJson.write(json.apply(answer), streams.out());
            } else if (!takeStandardOutput()) {
                streams.print(text.apply(answer));
            }
        } catch (IOException e) {
            throw OutputFile.unwritable("standard output", e);
        }
        return answer;
    }

    private T around(int index, Supplier<T> work) {
        if (index == files.size()) {
            return work.get();
        }
        Wanted<T> file = files.get(index);
        Path endangered = inputs.stream()
                .filter(input -> absolute(input).equals(absolute(file.path)))
                .findFirst()
                .orElse(inputs.get(0));
        return OutputFile.write(file.path, endangered, streams.out(), out -> {
            T answer = around(index + 1, work);
            file.format.write(answer, out);
            return answer;
        });
    }
}
