package dev.podsim.kubectl.printers;

import dev.podsim.document.Mapping;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** Events, as {@code get events}, {@code events} and {@code describe} each show them. */
public final class EventTables {
    private EventTables() {}

    /** The table of {@code kubectl events}. */
    public static List<String> print(List<Mapping> events, boolean namespaces, Instant now) {
        Columns columns = (namespaces ? new Columns().text("NAMESPACE", "metadata.namespace", "") : new Columns())
                .add("LAST SEEN", EventTables::interval)
                .text("TYPE", "type", "")
                .text("REASON", "reason", "")
                .add("OBJECT", event -> Autoscalers.reference(event.at("involvedObject")))
                .add("MESSAGE", EventTables::message);
        Table table = Table.listing().row(columns.headers(false));
        Doc.all(events, now).forEach(event -> table.row(columns.cells(event, false)));
        return table.lines();
    }

    static Columns columns() {
        return new Columns()
                .add("LAST SEEN", event -> event.age("lastTimestamp", Doc.UNKNOWN))
                .text("TYPE", "type", "")
                .text("REASON", "reason", "")
                .add(
                        "OBJECT",
                        event -> event.text("involvedObject.kind").toLowerCase(Locale.ROOT) + "/"
                                + event.text("involvedObject.name"))
                .wide()
                .text("SUBOBJECT", "involvedObject.fieldPath", "")
                .text("SOURCE", "source.component", "")
                .narrow()
                .add("MESSAGE", EventTables::message)
                .wide()
                .add("FIRST SEEN", event -> event.age("firstTimestamp", Doc.UNKNOWN))
                .number("COUNT", "count")
                .add("NAME", Doc::name);
    }

    static void describe(List<Doc> events, Sheet sheet) {
        if (events.isEmpty()) {
            sheet.field("Events", Doc.NONE);
            return;
        }
        Sheet table = sheet.section("Events").header("Type", "Reason", "Age", "From", "Message");
        for (Doc event : events) {
            table.row(
                    event.text("type"),
                    event.text("reason"),
                    interval(event),
                    event.text("source.component"),
                    message(event));
        }
    }

    private static String interval(Doc event) {
        String last = event.age("lastTimestamp", Doc.UNKNOWN);
        return event.number("count") > 1
                ? last + " (x" + event.number("count") + " over " + event.age("firstTimestamp", Doc.UNKNOWN) + ")"
                : last;
    }

    private static String message(Doc event) {
        return event.text("message").strip();
    }
}
