package dev.podsim.api.istio;

import dev.podsim.document.Mapping;

/**
 * Reads the YAML or JSON that Istio keeps inside annotations and ConfigMaps. It knows maps of single values, in block and
 * flow style, and gives each value as text. It passes over lists and block texts, which no modelled setting has.
 */
final class EmbeddedYaml {
    private static final int DEEPEST = 50;

    private final String text;
    private int at;

    private EmbeddedYaml(String text) {
        this.text = text;
    }

    /**
     * Reads a map.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    static Mapping read(String text) {
        EmbeddedYaml yaml = new EmbeddedYaml(text.replaceAll("(?m)^---\\s*$", ""));
        yaml.skipBlanks();
        return yaml.next() == '{' ? yaml.flow(0) : yaml.block(yaml.column(), 0);
    }

    private Mapping block(int indent, int depth) {
        Mapping map = Mapping.EMPTY;
        while (at < text.length() && column() == indent) {
            String key = key(depth);
            int line = text.lastIndexOf('\n', at - 1);
            skipBlanks();
            boolean inline = at < text.length() && text.lastIndexOf('\n', at - 1) == line;
            if (inline || (at < text.length() && column() > indent)) {
                if (next() == '{') {
                    map = map.with(key, flow(depth + 1));
                } else if (!inline && isKey()) {
                    map = map.with(key, block(column(), depth + 1));
                } else if (!isItem() && "[|>".indexOf(next()) < 0) {
                    map = map.with(key, scalar("\n"));
                }
                skipBlanks();
            }
            while (at < text.length() && (column() > indent || (column() == indent && isItem()))) {
                skipLine();
                skipBlanks();
            }
        }
        return map;
    }

    private Mapping flow(int depth) {
        Mapping map = Mapping.EMPTY;
        at++;
        for (skipBlanks(); next() != '}'; skipBlanks()) {
            String key = key(depth);
            skipBlanks();
            if (next() == '[') {
                skipList();
            } else {
                map = map.with(key, next() == '{' ? flow(depth + 1) : scalar(",}\n"));
            }
            skipBlanks();
            at += next() == ',' ? 1 : 0;
        }
        at++;
        return map;
    }

    private String key(int depth) {
        String key = scalar(":,}\n");
        if (next() != ':' || depth > DEEPEST) {
            throw new IllegalArgumentException("must be a map in YAML or JSON, but no colon follows \"" + key + "\"");
        }
        at++;
        return key;
    }

    private boolean isKey() {
        int start = at;
        scalar(":\n");
        boolean key = next() == ':';
        at = start;
        return key && !isItem();
    }

    private boolean isItem() {
        return text.startsWith("- ", at) || text.startsWith("-\n", at);
    }

    private String scalar(String ends) {
        char quote = next();
        boolean quoted = quote == '"' || quote == '\'';
        int start = quoted ? ++at : at;
        while (at < text.length()
                && (quoted ? next() != quote : ends.indexOf(next()) < 0 && !text.startsWith(" #", at))) {
            at = Math.min(text.length(), at + (quote == '"' && next() == '\\' ? 2 : 1));
        }
        String value = text.substring(start, at).strip();
        at += quoted && at < text.length() ? 1 : 0;
        while (next() == ' ') {
            at++;
        }
        return value;
    }

    private void skipList() {
        int open = 0;
        do {
            open += next() == '[' ? 1 : next() == ']' ? -1 : 0;
        } while (++at < text.length() && open > 0);
    }

    private void skipBlanks() {
        while (Character.isWhitespace(next()) || next() == '#') {
            if (next() == '#') {
                skipLine();
            } else {
                at++;
            }
        }
    }

    private void skipLine() {
        int end = text.indexOf('\n', at);
        at = end < 0 ? text.length() : end;
    }

    private int column() {
        return at - text.lastIndexOf('\n', at - 1) - 1;
    }

    private char next() {
        return at < text.length() ? text.charAt(at) : '\0';
    }
}
