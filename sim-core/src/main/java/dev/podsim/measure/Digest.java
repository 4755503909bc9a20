package dev.podsim.measure;

import dev.podsim.engine.Hashes;
import java.util.HexFormat;

/** A running hash of everything that happens. */
public final class Digest {
    private long hash;

    public void add(long value) {
        hash = Hashes.combine(hash, value);
    }

    /** Sixteen hexadecimal digits. */
    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(Hashes.scramble(hash));
    }
}
