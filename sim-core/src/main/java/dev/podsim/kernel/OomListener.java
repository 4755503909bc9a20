package dev.podsim.kernel;

/** Hears that a process was killed for want of memory. */
public interface OomListener {
    /**
     * Called once, from a timer, after the process's memory has been freed.
     *
     * @param byNode whether the node ran out, and not the container's own limit
     */
    void oomKilled(boolean byNode);
}
