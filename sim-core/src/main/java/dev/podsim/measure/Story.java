package dev.podsim.measure;

import dev.podsim.engine.Calendar;
import dev.podsim.engine.EventQueue;
import dev.podsim.result.StoryLine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What happened from t=0 on, in words. It stays short however large the run: each subject tells only its first few
 * lines on a topic, and one closing line counts the rest.
 */
public final class Story {
    private static final int LINES_PER_TOPIC = 6;
    private static final int MOST_LINES = 300;

    private static final class Topic {
        final String summary;
        final StoryLine.Tone tone;
        long count;
        long untold;
        long lastTime;

        Topic(String summary, StoryLine.Tone tone) {
            this.summary = summary;
            this.tone = tone;
        }
    }

    private final EventQueue queue;
    private final Calendar calendar;
    private final List<StoryLine> lines = new ArrayList<>();
    private final Map<List<Object>, Topic> topics = new LinkedHashMap<>();
    private final Topic overflow = new Topic("other things happened", StoryLine.Tone.NORMAL);
    private boolean ended;

    public Story(EventQueue queue, Calendar calendar) {
        this.queue = queue;
        this.calendar = calendar;
    }

    /** Whether lines are being taken at all. */
    public boolean isOpen() {
        return calendar.hasBegun() && !ended;
    }

    /** A line that is never left out. */
    public void always(StoryLine.Tone tone, String text) {
        if (isOpen()) {
            lines.add(line(queue.now(), tone, text));
        }
    }

    /**
     * One of many lines that are alike.
     *
     * @param topic what these lines say of the subject, such as {@code a pod became Ready}
     */
    public void tell(StoryLine.Tone tone, Object subject, String topic, Supplier<String> text) {
        if (!isOpen()) {
            return;
        }
        List<Object> key = List.of(subject, topic);
        Topic told = topics.get(key);
        if (told == null && lines.size() < MOST_LINES) {
            told = new Topic(subject + ": " + topic, tone);
            topics.put(key, told);
        }
        if (told == null) {
            told = overflow;
        } else if (++told.count <= LINES_PER_TOPIC && lines.size() < MOST_LINES) {
            always(tone, text.get());
            return;
        }
        told.untold++;
        told.lastTime = queue.now();
    }

    /** Takes no more lines, and gives them in the order of their times. */
    public List<StoryLine> end() {
        ended = true;
        List<StoryLine> all = new ArrayList<>(lines);
        Stream.concat(topics.values().stream(), Stream.of(overflow))
                .filter(topic -> topic.untold > 0)
                .forEach(topic -> all.add(line(
                        topic.lastTime,
                        topic.tone,
                        topic.summary + " (" + topic.untold + (topic.untold == 1 ? " more time" : " more times")
                                + ", the last now)")));
        all.sort(Comparator.comparing(StoryLine::time));
        return List.copyOf(all);
    }

    private StoryLine line(long time, StoryLine.Tone tone, String text) {
        return new StoryLine(Duration.ofNanos(calendar.sinceZero(time)), tone, text);
    }
}
