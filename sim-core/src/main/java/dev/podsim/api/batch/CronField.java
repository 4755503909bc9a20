package dev.podsim.api.batch;

import com.cronutils.model.field.constraint.FieldConstraints;
import com.cronutils.model.field.expression.Between;
import com.cronutils.model.field.expression.Every;
import com.cronutils.model.field.expression.FieldExpression;
import com.cronutils.model.field.expression.On;
import com.cronutils.model.field.value.IntegerFieldValue;
import com.cronutils.parser.FieldParser;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** One of cron's five fields, with the values and names that Kubernetes allows in it. */
enum CronField {
    MINUTE(0, 59, ""),
    HOUR(0, 23, ""),
    DAY_OF_MONTH(1, 31, ""),
    MONTH(1, 12, "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC"),
    DAY_OF_WEEK(0, 6, "SUN MON TUE WED THU FRI SAT");

    /** cron-utils reads other dialects too, with L, W and #, which Kubernetes refuses. */
    private static final Pattern TERM =
            Pattern.compile("(\\*|(\\d{1,9}|[A-Z]{3})(-(\\d{1,9}|[A-Z]{3}))?)(/0*[1-9]\\d{0,8})?");

    private final int min;
    private final int max;
    private final String names;

    CronField(int min, int max, String names) {
        this.min = min;
        this.max = max;
        this.names = names;
    }

    /** Whether it is anything but a plain star. A star with a step is restricted, unlike in classic cron. */
    static boolean isRestricted(String field) {
        return terms(field).stream().noneMatch(term -> term.equals("*") || term.equals("*/1"));
    }

    /** A bit for each value that the field allows. */
    long mask(String field) {
        Map<String, Integer> values = new HashMap<>();
        for (String name : names.split(" ", -1)) {
            values.put(name, min + values.size());
        }
        FieldParser parser = new FieldParser(new FieldConstraints(values, Map.of(), Set.of(), min, max, true));
        long mask = 0;
        for (String term : terms(field)) {
            try {
                if (!TERM.matcher(term).matches()) {
                    throw new IllegalArgumentException(term);
                }
                mask |= mask(parser.parse(term));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "\"" + field + "\" is not a valid "
                                + name().toLowerCase(Locale.ROOT).replace('_', ' ') + ". Use values from " + min
                                + " to " + max + ", in the forms *, 1,3, 1-5 and */2",
                        e);
            }
        }
        return mask;
    }

    private long mask(FieldExpression term) {
        FieldExpression range = term instanceof Every every ? every.getExpression() : term;
        int step = term instanceof Every every ? every.getPeriod().getValue() : 1;
        int first = min;
        int last = max;
        if (range instanceof On on) {
            first = on.getTime().getValue();
            last = term instanceof Every ? max : first;
        } else if (range instanceof Between between
                && between.getFrom() instanceof IntegerFieldValue from
                && between.getTo() instanceof IntegerFieldValue to) {
            first = from.getValue();
            last = to.getValue();
        } else if (range instanceof Between) {
            throw new IllegalArgumentException("not a range of numbers");
        }
        if (first < min || last > max || first > last) {
            throw new IllegalArgumentException("out of range");
        }
        long mask = 0;
        for (int value = first; value <= last; value += step) {
            mask |= 1L << value;
        }
        return mask;
    }

    private static List<String> terms(String field) {
        return List.of(field.toUpperCase(Locale.ROOT).replace('?', '*').split(",", -1));
    }
}
