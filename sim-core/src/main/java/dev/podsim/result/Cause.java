package dev.podsim.result;

import java.util.Locale;

/** Why a request failed. Where it failed because a call did, this is the cause at the far end. */
public enum Cause {
    ROUTED_AFTER_SIGTERM(
            "Routing still sent new connections to a pod that had stopped listening after SIGTERM.",
            "Add a preStop sleep that outlasts endpoint propagation."),
    ROUTED_BEFORE_LISTENING(
            "A pod was Ready, and so got connections, while its port was still closed.",
            "Add a readiness probe that asks the port."),
    ROUTED_WHILE_WARMING_UP(
            "A pod was Ready while its process still answered 503.",
            "Add an httpGet readiness probe that fails until the process can serve."),
    ROUTED_AFTER_CRASH(
            "Routing still sent new connections to a pod whose process had died.",
            "Mend the crash; clients that retry a refused connection hide this gap."),
    EXITED_MID_REQUEST(
            "A process exited on SIGTERM with requests in flight.",
            "Let it finish its work before it exits (onSigterm: drain)."),
    KILLED_AFTER_GRACE(
            "A process was still working when its grace period ended, and got SIGKILL.",
            "Let it handle SIGTERM, and make the grace period cover preStop and the longest request."),
    CRASHED(
            "A process died, with requests in flight or with no other pod to take them.",
            "Mend the crash, or retry in the client."),
    OOM_KILLED(
            "The kernel killed a process for using too much memory.",
            "Raise the memory limit, or bound the heap and the number of requests that it holds."),
    KILLED_BY_PROBE(
            "The kubelet restarted a container because its liveness or startup probe failed.",
            "Let the probe check only the process itself, and give it time; protect a slow start with a startup probe."),
    EVICTED(
            "The kubelet evicted a pod because its node ran short of memory.",
            "Request the memory that the pods really use."),
    NODE_DOWN(
            "A pod's node had lost its power, and nothing answered there.",
            "Spread the replicas over nodes, and let clients time out soon and retry: routing takes about 50 s to follow."),
    HUNG("A process accepted requests and answered none.", "Add readiness and liveness probes that notice it."),
    NO_READY_ENDPOINTS(
            "The Service had no Ready pod to send requests to.",
            "Keep some replicas Ready at all times: use RollingUpdate with maxUnavailable 0, and let readiness check"
                    + " only the pod itself."),
    SERVICE_MISCONFIGURED(
            "The Service did not exist, selected no pod, or named a port that its pods do not have.",
            "Check its selector against the pods' labels, and its targetPort against their ports."),
    NO_LOCAL_ENDPOINT(
            "A node dropped the connection, because the Service's traffic policy is Local and its pods were elsewhere.",
            "Keep a ready pod on every node, as a DaemonSet with maxSurge does, or use the Cluster policy."),
    NO_ROUTE(
            "No Ingress or HTTPRoute sent the host and path to a Service.",
            "Check the hosts, the paths and the weights, and apply a new route before the old one is deleted."),
    NOT_REGISTERED_YET(
            "The load balancer had dropped the old pods, and not yet registered the new ones.",
            "Set minReadySeconds above the time that registering takes."),
    IDLE_CONNECTION_CLOSED(
            "A process closed an idle connection just as the client used it again.",
            "Give the client an idleTimeout shorter than the server's."),
    OVERLOADED(
            "Requests came faster than a process or its client's connections could serve them.",
            "Add replicas, threads or CPU, or shed load with a bounded queue."),
    CPU_STARVED(
            "A node's CPU was used up, and a container's share of it was too small for its work.",
            "Request the CPU that the container needs: its share of a busy node follows from that."),
    THROTTLED("A container was held back by its CPU limit.", "Raise or remove the CPU limit, or add replicas."),
    SLOW("A request needed longer than its timeout, with nothing in its way.", "Lengthen the timeout, or speed it up."),
    APP_ERROR("The application answered 500 by itself.", "Undo the release."),
    PROXY_DOWN(
            "The pod's mesh proxy was not listening.",
            "Run the proxy as a native sidecar, which starts before the app and stops after it."),
    DATABASE_DOWN("The database was down.", "Make the call optional where the request can do without it."),
    DATABASE_CONNECTIONS(
            "The database refused a connection because all of them were in use.",
            "Keep pool size times pods, surge and terminating ones included, under maxConnections."),
    DATABASE_SLOW(
            "Queries took so long that calls timed out, or found no free connection in their pool.",
            "Size pools and maxReplicas from what the database can run at once; more pods only add to its load.");

    private final String explanation;
    private final String advice;

    Cause(String explanation, String advice) {
        this.explanation = explanation;
        this.advice = advice;
    }

    /** What happened, in a sentence. */
    public String explanation() {
        return explanation;
    }

    /** What usually cures it, in a sentence. */
    public String advice() {
        return advice;
    }

    /** Its name in reports: {@code routed-after-sigterm}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
