package dev.podsim.scenarios.report;

import dev.podsim.document.Value;
import dev.podsim.scenarios.yaml.Json;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Fills in the pages under src/main/jte. */
final class Templates {
    private Templates() {}

    /** The page gets its parameters, and as {@code data} the JSON for its script. Leaves the stream open. */
    static void write(String template, Map<String, Object> parameters, Value data, OutputStream out)
            throws IOException {
        Map<String, Object> all = new HashMap<>(parameters);
        // With no "<" in it, nothing in the data can end its script element or open a comment there.
        all.put("data", Json.compact(data).replace("<", "\\u003c"));
        StringOutput page = new StringOutput();
        TemplateEngine.createPrecompiled(
                        null, ContentType.Html, Templates.class.getClassLoader(), Templates.class.getPackageName())
                .render(template, all, page);
        out.write(page.toString().getBytes(StandardCharsets.UTF_8));
        out.flush();
    }
}
