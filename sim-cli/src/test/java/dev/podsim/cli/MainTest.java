package dev.podsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.document.BadInputException;
import dev.podsim.document.Problem;
import dev.podsim.document.Source;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    @Test
    void everyCommandHasAnExampleAndIsCompleted() {
        String completion = Invocation.of("completion").out();
        List<String> commands = Invocation.of("--help")
                .out()
                .lines()
                .dropWhile(line -> !line.equals("Commands:"))
                .takeWhile(line -> !line.isEmpty())
                .filter(line -> line.matches("  [a-z]+ .*"))
                .map(line -> line.strip().split(" ", 2)[0])
                .toList();

        assertThat(commands).contains("check", "run", "completion").allSatisfy(command -> {
            assertThat(Invocation.of(command, "--help").out()).containsPattern("(?s)Example.*podsim " + command);
            assertThat(completion).contains("_picocli_podsim_" + command);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--help", "run --help", "kubectl --help", "lessons --help", "lesson --help", "help", "help run"})
    void helpHasAnExampleAndFitsEightyColumns(String args) {
        Invocation help = Invocation.of((Object[]) args.split(" "));

        assertThat(help.status()).isZero();
        assertThat(help.out()).contains("Usage: podsim", "Example");
        assertThat(help.out().lines()).allMatch(line -> line.length() <= 80);
        assertThat(help.err()).isEmpty();
    }

    @Test
    void printsItsVersion() {
        assertThat(Invocation.of("--version").out()).startsWith("podsim ");
    }

    @Test
    void badArgumentsAreBadInput() {
        Invocation.of().assertRefused("Usage: podsim", "Example");
        Invocation.of("runn").assertRefused("Did you mean run");
        Invocation.of("run").assertRefused("FILE", "podsim run --help");
        Invocation.of("run", "a.yaml", "--jsno").assertRefused("Did you mean --json?");
        Invocation.of("run", "a.yaml", "--seed", "\033[2J").assertRefused("--seed", "\\u001b[2J");
    }

    @Test
    void aFloodOfProblemsIsCut() {
        BadInputException flood = new BadInputException(Collections.nCopies(1000, new Problem(Source.NONE, "wrong")));

        Invocation.capture("", streams -> Main.failed(flood, streams)).assertRefused("and 950 more errors");
    }

    @Test
    void aBugHasItsOwnStatus() {
        Invocation crash = Invocation.capture("", streams -> Main.failed(new StackOverflowError("\033[2J"), streams));

        assertThat(crash.status()).isEqualTo(3);
        assertThat(crash.err())
                .contains("a bug in podsim", "StackOverflowError")
                .doesNotContain("\033");
    }
}
