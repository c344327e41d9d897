package org.fewclicks.base;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Loads a native library once. Unlike a static initializer, it reports the original error to every caller. */
public final class NativeLibrary {
    /** The command line prints the message without a stack trace, and exits with code 1. */
    public static final class LoadException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private LoadException(String message, Throwable cause) {
            super(message, cause);
        }
    }

    private final String name;
    private final Runnable loader;
    private volatile boolean loaded;
    private @Nullable Throwable error;

    public NativeLibrary(String name, Runnable loader) {
        this.name = name;
        this.loader = loader;
    }

    public void load() {
        if (!loaded) {
            loadOnce();
        }
    }

    private synchronized void loadOnce() {
        if (!loaded && error == null) {
            try {
                loader.run();
                loaded = true;
            } catch (LinkageError | RuntimeException exception) {
                error = exception;
            }
        }
        if (error != null) {
            String cause = ExceptionUtils.getRootCauseMessage(error);
            throw new LoadException(
                    "cannot load " + name + " on " + System.getProperty("os.name") + " " + System.getProperty("os.arch")
                            + ": " + cause + "; " + getHint(cause),
                    error);
        }
    }

    private static String getHint(String cause) {
        if (cause.contains("GLIBC_") || cause.contains("libudev")) {
            return "build with 'make PORTABLE=1' for systems without glibc 2.35 or libudev";
        }
        // The messages of DJL and ONNX Runtime for a platform that their jars lack.
        if (cause.contains("Offline mode") || cause.contains("in java.library.path")) {
            return "this build has no such library for this platform";
        }
        return "install what it names, or set TMPDIR to a directory with free space that allows execution";
    }
}
