package dev.podsim.scenarios;

import dev.podsim.document.Problem;

/** Where warnings go if the caller takes none. */
final class Warnings {
    private Warnings() {}

    static void log(Problem warning) {
        System.getLogger(Warnings.class.getPackageName()).log(System.Logger.Level.WARNING, warning);
    }
}
