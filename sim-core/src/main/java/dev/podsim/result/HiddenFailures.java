package dev.podsim.result;

import java.io.Serializable;

/**
 * The requests to a Service that succeeded only because a proxy tried them again.
 *
 * @param proxy such as {@code the ingress}
 * @param service as {@code namespace/name}
 * @param cause the commonest cause of the tries that failed
 * @param postFailures how many of them would have failed as POSTs, which the proxy would not have sent again
 * @param postStatus the status that the last of those would have got, or 0 if there are none
 */
public record HiddenFailures(String proxy, String service, long count, Cause cause, long postFailures, int postStatus)
        implements Serializable {}
