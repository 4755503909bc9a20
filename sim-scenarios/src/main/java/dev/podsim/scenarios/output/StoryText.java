package dev.podsim.scenarios.output;

import dev.podsim.engine.Durations;
import dev.podsim.result.StoryLine;
import dev.podsim.scenarios.output.Page.Ink;
import java.util.List;

/** The story of a run, with the timeline's steps marked {@code >} and trouble {@code !}. */
final class StoryText {
    private StoryText() {}

    static void tell(List<StoryLine> story, Page page) {
        if (story.isEmpty()) {
            return;
        }
        page.heading("What happened");
        int width = story.stream().mapToInt(line -> moment(line).length()).max().orElseThrow();
        for (StoryLine line : story) {
            String lead = Figures.padLeft(moment(line), width + 2) + mark(line.tone());
            String[] parts = line.text().split("\n", 2);
            page.paragraph(lead, parts[0], ink(line.tone()));
            if (parts.length > 1) {
                // Further lines are a command's output, whose columns wrapping would break.
                parts[1].lines().forEach(more -> page.line(" ".repeat(lead.length()), more, Ink.PLAIN));
            }
        }
    }

    /** To the tenth of a second, and always with it, so that the column lines up. */
    private static String moment(StoryLine line) {
        long tenths = line.time().toMillis() / 100;
        long minutes = tenths / 600 * Durations.MINUTE;
        String seconds = tenths % 600 / 10 + "." + tenths % 10 + "s";
        return minutes == 0 ? seconds : Durations.format(minutes) + (tenths % 600 < 100 ? "0" : "") + seconds;
    }

    private static String mark(StoryLine.Tone tone) {
        return switch (tone) {
            case STEP -> " > ";
            case NORMAL -> "   ";
            case TROUBLE -> " ! ";
        };
    }

    private static Ink ink(StoryLine.Tone tone) {
        return switch (tone) {
            case STEP -> Ink.STRONG;
            case NORMAL -> Ink.PLAIN;
            case TROUBLE -> Ink.BAD;
        };
    }
}
