package org.fewclicks.api.workspace;

import java.io.UncheckedIOException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NativeLibrary;

/** Words an exception for the user of a workspace, who sees no stack trace. */
public final class ErrorMessages {
    private ErrorMessages() {}

    public static String describe(Throwable failure) {
        return switch (failure) {
            case BadInputException _, EditConflictException _, NativeLibrary.LoadException _ ->
                String.valueOf(failure.getMessage());
            case UncheckedIOException _ -> failure.getMessage() + ": " + ExceptionUtils.getRootCauseMessage(failure);
            case OutOfMemoryError _ -> "out of memory; restart with a larger heap, such as JAVA_OPTS=-Xmx10g";
            default -> "internal error: " + failure;
        };
    }
}
