package dev.podsim.scenarios.output;

import dev.podsim.result.StoryLine;
import dev.podsim.scenarios.output.Page.Ink;
import java.util.List;

/** The steps of a run alone, with what kubectl answered, as in a terminal. */
public final class StepsText {
    private static final String MARGIN = "  ";

    private StepsText() {}

    public static void tell(List<StoryLine> story, Page page) {
        boolean apart = true;
        for (StoryLine line : story) {
            if (line.tone() != StoryLine.Tone.STEP) {
                continue;
            }
            List<String> lines = line.text().lines().toList();
            if (apart) {
                page.blank();
            }
            page.paragraph("[" + Figures.time(line.time()) + "] ", lines.get(0), Ink.STRONG);
            lines.stream().skip(1).forEach(output -> page.line(MARGIN, output, Ink.PLAIN));
            apart = lines.size() > 1;
        }
    }
}
