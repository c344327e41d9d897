package org.fewclicks.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.List;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.NativeLibrary;
import org.fewclicks.cluster.ClusterException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Maps an exception to one message and an exit code. Only an unexpected exception prints a stack trace. */
final class ExceptionHandler {
    private static final int EXIT_FAILURE = 1;
    private static final int EXIT_BAD_INPUT = 2;
    private static final String LOCATION_HINT = " for the output, or for the cache with FEWCLICKS_CACHE";

    private ExceptionHandler() {}

    static int report(Throwable failure, PrintWriter err) {
        return switch (failure) {
            case BadInputException _ -> printError(err, String.valueOf(failure.getMessage()), EXIT_BAD_INPUT);
            case ClusterException _, NativeLibrary.LoadException _ ->
                printError(err, String.valueOf(failure.getMessage()), EXIT_FAILURE);
            case InvalidPathException _ ->
                printError(err, "no file can have this name: " + failure.getMessage(), EXIT_BAD_INPUT);
            case ParameterException usage
            when usage.getCause() instanceof BadInputException cause -> report(cause, err);
            case ParameterException usage -> printError(err, formatUsageError(usage), EXIT_BAD_INPUT);
            case UncheckedIOException io
            when io.getCause() != null ->
                printError(err, io.getMessage() + ": " + formatIoError(io.getCause()), EXIT_FAILURE);
            case IOException io -> printError(err, formatIoError(io), EXIT_FAILURE);
            case OutOfMemoryError _ -> printError(err, formatOutOfMemory(), EXIT_FAILURE);
            default -> {
                failure.printStackTrace(err);
                yield EXIT_FAILURE;
            }
        };
    }

    private static String formatOutOfMemory() {
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        return "out of memory with a heap of " + megabytes + " MB; allow more with JAVA_OPTS=-Xmx" + 2 * megabytes
                + "m, or use fewer --threads. Finished stages are kept in the cache";
    }

    private static String formatUsageError(ParameterException usage) {
        CommandLine command = usage.getCommandLine();
        if (usage instanceof UnmatchedArgumentException unmatched) {
            String argument = unmatched.getUnmatched().get(0);
            boolean isOption = unmatched.isUnknownOption();
            Collection<String> knownNames = isOption
                    ? command.getCommandSpec().options().stream()
                            .map(CommandLine.Model.OptionSpec::longestName)
                            .toList()
                    : List.copyOf(command.getSubcommands().keySet());
            if (!knownNames.isEmpty()) {
                return NameLookup.formatUnknownNameMessage(isOption ? "option" : "command", argument, knownNames);
            }
        }
        return usage.getMessage() + "; see '" + command.getCommandSpec().qualifiedName() + " --help'";
    }

    private static String formatIoError(IOException failure) {
        String cause = String.valueOf(failure.getMessage());
        if (failure instanceof AccessDeniedException) {
            return "no permission for " + cause + "; change its permissions or choose another directory";
        }
        if (failure instanceof NoSuchFileException) {
            return cause + " does not exist";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return cause + " is a file where a directory is needed";
        }
        if (cause.contains("No space left") || cause.contains("quota") || cause.contains("File too large")) {
            return cause + "; free some space (see 'fewclicks cache'), or choose another disk" + LOCATION_HINT;
        }
        if (cause.contains("Read-only")) {
            return cause + "; choose a writable directory" + LOCATION_HINT;
        }
        return cause;
    }

    private static int printError(PrintWriter err, String message, int exitCode) {
        err.println("fewclicks: " + message);
        return exitCode;
    }
}
