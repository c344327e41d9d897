package org.fewclicks.nn.pretrained;

/** A failure of the network or the server, as opposed to one of the local file system. */
final class DownloadException extends Exception {
    private static final long serialVersionUID = 1L;

    DownloadException(String message) {
        super(message);
    }

    DownloadException(String message, Throwable cause) {
        super(message, cause);
    }
}
