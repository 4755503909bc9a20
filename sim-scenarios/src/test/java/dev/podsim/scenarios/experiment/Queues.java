package dev.podsim.scenarios.experiment;

import dev.podsim.Scenario;
import dev.podsim.scenarios.ScenarioFiles;

/** One pod with one thread, Poisson arrivals and exponential service of 10ms: an M/M/1 queue. */
final class Queues {
    static final String RATE = "spec.traffic[0].rate";
    static final String CONTAINER = "pod/server:spec.containers[name=app]";

    static final Scenario MM1 = ScenarioFiles.parse("""
            apiVersion: podsim/v1
            kind: Scenario
            metadata: {name: queue}
            spec:
              duration: 20s
              apps: [{image: server, threads: 1, wait: exponential(10ms), cpu: {perRequest: 0s}}]
              traffic: [{service: server, rate: 50/s}]
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: server, labels: {app: server}}
            spec:
              containers: [{name: app, image: server, ports: [{containerPort: 80}]}]
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: server}
            spec: {selector: {app: server}, ports: [{port: 80}]}
            ---
            apiVersion: networking.k8s.io/v1
            kind: NetworkPolicy
            metadata: {name: open}
            spec: {podSelector: {}}
            """);

    private Queues() {}
}
