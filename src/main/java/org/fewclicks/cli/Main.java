package org.fewclicks.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.fewclicks.base.ConsoleProgressListener;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Progress;
import org.fewclicks.base.Version;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line. A subcommand prints through its {@code CommandSpec}: results to out, messages to err. */
@Command(
        name = "fewclicks",
        description = "How few labels does it take to find actions in video?",
        mixinStandardHelpOptions = true,
        version = "fewclicks " + Version.NUMBER,
        scope = ScopeType.INHERIT)
public final class Main {
    private static final List<Class<?>> SUBCOMMANDS = List.of(
            ListCommand.class,
            RunCommand.class,
            ReportCommand.class,
            StaleCommand.class,
            EvaluateCommand.class,
            ConvertCommand.class,
            CacheCommand.class,
            SuggestCommand.class,
            FillCommand.class,
            PersonsCommand.class,
            ModelsCommand.class,
            AutoComplete.GenerateCompletion.class,
            LabelCommand.class,
            TrainCommand.class,
            DetectCommand.class,
            DemoCommand.class,
            CommandLine.HelpCommand.class);

    private Main() {}

    public static void main(String[] args) {
        System.exit(Progress.callWithListener(
                new ConsoleProgressListener(),
                () -> run(
                        args,
                        new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                        new PrintWriter(System.err, true, StandardCharsets.UTF_8))));
    }

    /** Runs one command and returns its exit code: 0, 2 for bad input, or 1 for any other failure. */
    public static int run(String[] args, PrintWriter out, PrintWriter err) {
        try {
            int exitCode = createCommandLine(args)
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setParameterExceptionHandler((failure, arguments) -> ExceptionHandler.report(failure, err))
                    .setExecutionExceptionHandler((failure, command, parsed) -> ExceptionHandler.report(failure, err))
                    .execute(args);
            // A PrintWriter reports a failed write only through checkError.
            return exitCode == 0 && out.checkError()
                    ? ExceptionHandler.report(new IOException("cannot write to standard output"), err)
                    : exitCode;
        } catch (OutOfMemoryError failure) {
            return ExceptionHandler.report(failure, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /**
     * picocli inspects each registered subcommand by reflection, so only the one that {@code args} starts with is
     * registered. Help, completion and the message for an unknown command need all.
     */
    private static CommandLine createCommandLine(String[] args) {
        List<Class<?>> requested = SUBCOMMANDS.stream()
                .filter(type -> type.getPackage().equals(Main.class.getPackage()))
                .filter(type -> args.length > 0
                        && type.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        CommandLine commandLine = new CommandLine(new Main());
        (requested.isEmpty() ? SUBCOMMANDS : requested).forEach(commandLine::addSubcommand);
        return commandLine;
    }

    @Option(
            names = "--threads",
            paramLabel = "N",
            scope = ScopeType.INHERIT,
            description = "How many cores to use (default: all). Results do not depend on it.")
    void setThreadCount(int count) {
        Parallel.setThreadCount(count);
    }
}
