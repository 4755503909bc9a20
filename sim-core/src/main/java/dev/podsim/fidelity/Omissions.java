package dev.podsim.fidelity;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.result.Omission;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Names what the model does not use of an object, if it could change the answer. */
public final class Omissions {
    private static final String LIMITS = ".resources.limits.";

    private Omissions() {}

    /** For an object that the user wrote. Empty if all that matters of it is modelled. */
    public static List<Omission> of(ApiObject object) {
        List<Omission> omissions = new ArrayList<>();
        String effect = KindGaps.effectOf(object);
        if (effect != null) {
            omissions.add(new Omission(object.describe(), "", effect));
        } else {
            FieldGaps.find(object, (path, what) -> omissions.add(new Omission(object.describe(), path, what)));
        }
        // Once is enough for a resource that has both a request and a limit.
        Set<String> paths = omissions.stream().map(Omission::field).collect(Collectors.toSet());
        omissions.removeIf(omission -> omission.field().contains(LIMITS)
                && paths.contains(omission.field().replace(LIMITS, ".resources.requests.")));
        return List.copyOf(omissions);
    }

    /** For an object of a kind that a user's controller watches, which answers for a custom kind and for finalizers. */
    public static List<Omission> ofControlled(ApiObject object) {
        return KindGaps.NO_CONTROLLER.equals(KindGaps.effectOf(object))
                ? List.of()
                : of(object.withMetadata(object.metadata().withFinalizers(List.of())));
    }
}
