package dev.podsim.scenarios.lessons;

import dev.podsim.Result;
import dev.podsim.document.Mapping;
import dev.podsim.scenarios.Terminal;
import dev.podsim.scenarios.advice.Advice;
import dev.podsim.scenarios.advice.Advisor;
import dev.podsim.scenarios.output.ResultJson;

/** What a lesson measured, with the mistake and with the fix. */
public record LessonRun(Lesson lesson, Result before, Result after) {
    /** What {@code podsim run} advises for the mistake. Each call tries the remedies anew. */
    public Advice advice() {
        return Advisor.WITHIN_BUDGET.advise(before);
    }

    /** The whole lesson, for people. */
    public String text(Terminal terminal) {
        return LessonText.of(this, terminal);
    }

    /** The object that {@code podsim lesson --json} prints. */
    public Mapping document() {
        return Mapping.EMPTY
                .with("name", lesson.name())
                .with("title", lesson.title())
                .with("before", ResultJson.document(before, advice()))
                .with("after", ResultJson.document(after));
    }

    /** The whole lesson, in ASCII and without colour. */
    @Override
    public String toString() {
        return text(Terminal.PLAIN);
    }
}
