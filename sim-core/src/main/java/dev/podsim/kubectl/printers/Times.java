package dev.podsim.kubectl.printers;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Ages and dates as kubectl writes them. */
final class Times {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss Z", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private Times() {}

    /** Two or three figures: {@code 119s}, {@code 2m5s}, {@code 45m}, {@code 3h20m}, {@code 2d4h}. */
    static String brief(Duration time) {
        long seconds = Math.max(0, time.toSeconds());
        long minutes = seconds / 60;
        long hours = minutes / 60;
        long days = hours / 24;
        if (minutes < 2) {
            return seconds + "s";
        } else if (hours < 3) {
            return minutes + "m" + rest(minutes < 10, seconds % 60, "s");
        } else if (days < 2) {
            return hours + "h" + rest(hours < 8, minutes % 60, "m");
        } else if (days < 2 * 365) {
            return days + "d" + rest(days < 8, hours % 24, "h");
        }
        return days / 365 + "y" + rest(days < 8 * 365, days % 365, "d");
    }

    static String date(Instant time) {
        return DATE.format(time);
    }

    private static String rest(boolean wanted, long amount, String unit) {
        return wanted && amount > 0 ? amount + unit : "";
    }
}
