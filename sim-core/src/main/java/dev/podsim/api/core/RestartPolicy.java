package dev.podsim.api.core;

/** When a container that has ended is started again, spelled as in the API. */
public enum RestartPolicy {
    Always,
    OnFailure,
    Never;

    public boolean restartsAfter(int exitCode) {
        return this == Always || (this == OnFailure && exitCode != 0);
    }
}
