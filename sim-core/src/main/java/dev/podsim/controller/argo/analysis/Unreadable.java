package dev.podsim.controller.argo.analysis;

/** A query or a condition that the model cannot answer. Its message follows "since". */
final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unreadable(String why) {
        super(why);
    }
}
