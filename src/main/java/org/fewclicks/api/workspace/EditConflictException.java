package org.fewclicks.api.workspace;

/** An edit was refused because what it refers to has been changed by another client or program. */
public final class EditConflictException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    EditConflictException(String message) {
        super(message);
    }
}
