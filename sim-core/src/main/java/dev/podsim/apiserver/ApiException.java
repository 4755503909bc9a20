package dev.podsim.apiserver;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectKey;

/** The API server refused a request. The message is the server's. */
public final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ApiException(String message) {
        super(message, null, false, false);
    }

    /** In the server's words: {@code pods "web" not found}. */
    public static ApiException notFound(Kind<?> kind, ObjectKey key) {
        return new ApiException(kind.resource() + " \"" + key.name() + "\" not found");
    }

    static ApiException forbidden(ApiObject object, String why) {
        return new ApiException(object.kind().resource() + " \"" + nameOf(object) + "\" is forbidden: " + why);
    }

    static ApiException invalid(ApiObject object, String why) {
        return new ApiException(object.kind().name() + " \"" + nameOf(object) + "\" is invalid: " + why);
    }

    private static String nameOf(ApiObject object) {
        return object.name().isEmpty() ? object.metadata().generateName() : object.name();
    }
}
