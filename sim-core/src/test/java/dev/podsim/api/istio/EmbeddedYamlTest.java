package dev.podsim.api.istio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.document.Mapping;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedYamlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a: b:15012\nc:\n  d: 'true'\n",
                "# first\n  a: \"b:15012\" # then\n  list:\n  - x: 1\n    y: 2\n  text: |\n    e: f\n  c: {d: true}",
                "{\"a\": \"b:15012\", \"list\": [[1], {\"x\": 2}],\n \"c\": {\"d\": true}}",
                "---\nempty:\na: b:15012\nlist:\n  - x\nc:\n\n    d: true\n    e: []"
            })
    void readsMapsAndPassesOverTheRest(String text) {
        assertThat(EmbeddedYaml.read(text)).isEqualTo(Mapping.of("a", "b:15012", "c", Mapping.of("d", "true")));
    }

    @Property(seed = "1", tries = 5000)
    void anyTextIsReadOrRefusedWithAReason(
            @ForAll @StringLength(max = 20) @Chars({'a', ':', ' ', '\n', '{', '}', '[', ']', '"', '\\', '-', '#', ','})
                    String text) {
        try {
            assertThat(EmbeddedYaml.read(text).entries().keySet()).allMatch(text::contains);
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageStartingWith("must be a map");
        }
    }
}
