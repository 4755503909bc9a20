package dev.podsim.measure;

import dev.podsim.engine.Calendar;
import dev.podsim.result.Cause;
import dev.podsim.result.CauseCount;
import dev.podsim.result.Failure;
import dev.podsim.result.StoryLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjLongConsumer;

/** Counts failures by cause, and keeps the first few of each in words. */
@SuppressWarnings("EnumOrdinal") // an array counts without allocating
public final class CauseLog {
    private static final int EXAMPLES = 3;

    private final long[] counts = new long[Cause.values().length];
    private final Map<Cause, List<String>> examples = new EnumMap<>(Cause.class);
    private final Map<Cause, SiteCounts> sites = new EnumMap<>(Cause.class);
    private final Calendar calendar;
    private final Story story;
    private ObjLongConsumer<Cause> listener = (cause, startedAt) -> {};

    public CauseLog(Calendar calendar, Story story) {
        this.calendar = calendar;
        this.story = story;
    }

    /** Tells the listener of each failure from now on, with the time at which its request began. */
    public void listen(ObjLongConsumer<Cause> added) {
        ObjLongConsumer<Cause> earlier = listener;
        listener = (cause, startedAt) -> {
            earlier.accept(cause, startedAt);
            added.accept(cause, startedAt);
        };
    }

    void add(String traffic, long startedAt, Failure failure, Blame blame) {
        long count = ++counts[blame.cause().ordinal()];
        listener.accept(blame.cause(), startedAt);
        sites.computeIfAbsent(blame.cause(), unused -> new SiteCounts()).add(traffic, blame);
        if (count <= EXAMPLES) {
            String example = "a request sent to " + traffic + " at " + calendar.describe(startedAt) + " "
                    + words(failure) + ": " + blame.explain();
            examples.computeIfAbsent(blame.cause(), unused -> new ArrayList<>()).add(example);
        }
        if (count == 1) {
            story.always(
                    StoryLine.Tone.TROUBLE,
                    "first failure by " + blame.cause() + ": a request to " + traffic + " " + words(failure));
        }
    }

    /** Most failures first. */
    public List<CauseCount> toList() {
        List<CauseCount> causes = new ArrayList<>();
        examples.forEach((cause, texts) -> causes.add(new CauseCount(
                cause,
                counts[cause.ordinal()],
                List.copyOf(texts),
                List.of("A" + texts.get(0).substring(1) + "."),
                Objects.requireNonNull(sites.get(cause)).toList())));
        causes.sort(Comparator.comparingLong(CauseCount::failed).reversed());
        return List.copyOf(causes);
    }

    private static String words(Failure failure) {
        return switch (failure) {
            case REFUSED -> "was refused";
            case RESET -> "was reset";
            case TIMEOUT -> "timed out";
            case NO_ENDPOINTS -> "had nowhere to go";
            case SERVER_ERROR -> "got a 5xx";
        };
    }
}
