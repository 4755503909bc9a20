package dev.podsim.api.registry;

import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Kubernetes' order of a group's versions, the preferred one first: v2, v1, v2beta1, v1beta2, v1alpha1, then other names. */
public final class VersionPriority implements Comparator<String> {
    private static final Pattern USUAL = Pattern.compile("v(\\d{1,9})(?:(alpha|beta)(\\d{1,9}))?");

    @Override
    public int compare(String one, String other) {
        Matcher first = USUAL.matcher(one);
        Matcher second = USUAL.matcher(other);
        if (!first.matches() || !second.matches()) {
            return first.matches() ? -1 : second.matches() ? 1 : one.compareTo(other);
        }
        return Comparator.comparing((Matcher version) -> version.group(2) == null ? "stable" : version.group(2))
                .thenComparingInt(version -> Integer.parseInt(version.group(1)))
                .thenComparingInt(version -> version.group(3) == null ? 0 : Integer.parseInt(version.group(3)))
                .compare(second, first);
    }
}
