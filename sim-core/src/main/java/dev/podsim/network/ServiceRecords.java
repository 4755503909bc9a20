package dev.podsim.network;

/** What the cluster's DNS says of a headless Service. Its text is the Service's name. */
public interface ServiceRecords {
    /** The answer that a client gets now, which may be a cached one. */
    Rules lookUp();

    /** What is true now. */
    Rules rules();
}
