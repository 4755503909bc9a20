package dev.podsim.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The judge must be able to say no. */
class ExpectedTest {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {fact: 'pods/a.total', value: 4}                                 | true
            {fact: 'pods/a.total', value: 5}                                 | false
            {fact: 'pods/a.total', value: 5, tolerance: 1}                   | true
            {fact: 'pods/a.total', value: '4'}                               | false
            {fact: 'pods/a.total', min: 4, max: 4, value: 9}                 | true
            {fact: 'pods/a.total', min: 5}                                   | false
            {fact: 'pods/a.total', max: 3}                                   | false
            {fact: 'pods/a.steps', max: 3}                                   | false
            {fact: 'pods/a.steps', value: [[6.0, {rs1: 2}]], tolerance: 1}   | true
            {fact: 'pods/a.steps', value: [[6.6, {rs1: 2}]], tolerance: 1}   | false
            {fact: 'pods/a.steps', value: [[5.5, {rs1: 3}]], tolerance: 1}   | false
            {fact: 'pods/a.steps', value: [[5.5, {rs2: 2}]]}                 | false
            {fact: 'pods/a.steps', value: [[5.5, {}]]}                       | false
            {fact: 'pods/a.steps', value: []}                                | false
            {fact: 'pods/a.steps.0.1.rs1', value: 2}                         | true
            {fact: 'pods/a.outcome', value: null}                            | true
            {fact: 'pods/a.absent', value: null}                             | false
            {fact: 'pods/a.absent', max: 0}                                  | false
            {result: 'requests.failed', value: 7}                            | true
            {fact: 'requests.failed', value: 7}                              | false
            """)
    void judges(String entry, boolean holds) throws IOException {
        JsonNode facts =
                JSON.readTree("{'pods/a.total': 4, 'pods/a.steps': [[5.5, {rs1: 2}]], 'pods/a.outcome': null}");
        JsonNode result = JSON.readTree("{requests: {failed: 7}}");

        assertThat(new Expected(JSON.readTree(entry)).difference(facts, result).isEmpty())
                .isEqualTo(holds);
    }
}
