package dev.podsim.scenarios.check;

import dev.podsim.scenarios.text.Figures;
import java.math.BigDecimal;
import java.math.MathContext;

/** The phrases that findings and notes share. */
final class Wording {
    private Wording() {}

    static String rate(double perSecond) {
        return BigDecimal.valueOf(perSecond)
                        .round(new MathContext(4))
                        .stripTrailingZeros()
                        .toPlainString() + "/s";
    }

    /** {@code about 41 requests at 200/s}. */
    static String requests(long failed, Bench bench) {
        return "about " + Figures.count(failed, "request") + " at " + rate(bench.rate());
    }

    /** What a drill measured of a fault. */
    static String summary(Drill drill, Fault fault, long failed, Conditions conditions, Bench bench) {
        String measured = failed == 0
                ? ""
                : drill.event() + " fails " + requests(failed, bench)
                        + (conditions == Conditions.USUAL ? "" : ", with " + conditions) + ".";
        String said = (measured + " " + drill.threshold(bench, fault)).strip();
        return said.isEmpty() ? fault.title() + "." : said;
    }
}
