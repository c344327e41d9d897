package org.fewclicks.cluster;

/** A job or a Slurm command failed. The command line prints the message, and exits with code 1. */
public final class ClusterException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ClusterException(String message) {
        super(message);
    }

    ClusterException(String message, Throwable cause) {
        super(message, cause);
    }
}
