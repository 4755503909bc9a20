package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.api.Manifest;
import dev.podsim.document.BadInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Holds podsim to a real API server's verdicts. The few rows in which the two columns differ are the known gaps. */
class ServerVerdictsTest {
    private static final String DEPLOYMENT = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web, <metadata>}
            spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}},
              spec: {containers: [{name: a, image: b, <container>}], <pod>}}, <deployment>}
            """;

    @ParameterizedTest(name = "{2}: {3}")
    @CsvFileSource(resources = "verdicts.tsv", delimiter = '\t', quoteCharacter = '`')
    void agreesWithTheApiServer(String server, String podsim, String place, String yaml) {
        String manifest = switch (place) {
            case "object" -> yaml;
            case "service" -> "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {" + yaml + "}}";
            default -> DEPLOYMENT.replace("<" + place + ">", yaml).replaceAll("<\\w+>", "");
        };
        int problems = 0;
        try {
            Manifests.parse(manifest).forEach(Manifest::of);
        } catch (BadInputException e) {
            problems = e.problems().size();
        }
        assertThat(problems).as("messages for what the server %s", server).isEqualTo(podsim.equals("accepted") ? 0 : 1);
    }
}
