package dev.podsim.result;

/**
 * What became of one queue's messages, from t=0 on.
 *
 * @param lag the unfinished messages at the end
 * @param peakLag the most unfinished messages at any time
 * @param failed the messages that ended in an error. They are not delivered again
 * @param interrupted how often a consumer stopped in the middle of a message. That message is delivered again
 */
public record QueueSummary(int lag, int peakLag, long failed, long interrupted) {}
