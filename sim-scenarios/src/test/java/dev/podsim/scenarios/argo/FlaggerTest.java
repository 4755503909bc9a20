package dev.podsim.scenarios.argo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import dev.podsim.scenarios.ScenarioFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FlaggerTest {
    @Test
    void itsServicesLeadToTheTargetAndItIsNamed() {
        Result result = ScenarioFiles.parse("""
                apiVersion: podsim/v1
                kind: Scenario
                spec:
                  duration: 30s
                  traffic: [{service: web, rate: 10/s}, {service: web-primary, rate: 10/s}, {service: web-canary, rate: 10/s}]
                ---
                apiVersion: flagger.app/v1beta1
                kind: Canary
                metadata: {name: web}
                spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, service: {port: 80, targetPort: 8080}}
                ---
                {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web-primary}, ports: [{port: 80}]}}
                ---
                {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, template: %s}}
                """.replace("%s", Shop.TEMPLATE)).run();
        assertThat(result.requests().succeeded()).isGreaterThan(700);
        assertThat(result.requests().failed()).isZero();
        assertThat(result.notModelled().toString()).contains("Flagger is not modelled");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gatewayRefs: [{name: edge}]", "gateways: [edge]"})
    void itsRouteLeadsToTheTarget(String gateway) {
        Result result = ScenarioFiles.parse("""
                {apiVersion: podsim/v1, kind: Scenario, spec: {duration: 30s, traffic: [{ingress: shop.example/, rate: 10/s}]}}
                ---
                {apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {name: web}, spec: {targetRef: {kind: Deployment, name: web},
                    service: {port: 80, targetPort: 8080, hosts: [shop.example], GATEWAY}}}
                ---
                {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, template: PODS}}
                """.replace("GATEWAY", gateway).replace("PODS", Shop.TEMPLATE))
                .run();
        assertThat(result.requests().succeeded()).isGreaterThan(200);
        assertThat(result.requests().failed()).isZero();
    }
}
