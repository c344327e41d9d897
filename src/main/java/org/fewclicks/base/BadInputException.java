package org.fewclicks.base;

import java.nio.file.Path;

/** Invalid user input. The command line prints the message without a stack trace, and exits with code 2. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(Path file, String message) {
        this(file + ": " + message);
    }

    public BadInputException(Path file, String message, Throwable cause) {
        super(file + ": " + message, cause);
    }

    public BadInputException(Path file, long lineNumber, String message) {
        this(file + ":" + lineNumber + ": " + message);
    }

    /** Returns this exception, with {@code cause} attached for callers of the Java API. */
    public BadInputException withCause(Throwable cause) {
        initCause(cause);
        return this;
    }
}
