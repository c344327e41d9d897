package org.fewclicks.labeling.selection;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.PathSettings;
import org.fewclicks.base.ShellWords;

/**
 * The user's program that scores frames for {@link AcquisitionFunction#COMMAND}.
 *
 * @param commandLine the program and its arguments, quoted as for a shell; no shell runs it
 */
public record SelectorCommand(
        @ExternalName(value = "selector-command", omitFromHashAt = PathSettings.NONE)
        String commandLine) {
    public static final SelectorCommand NONE = new SelectorCommand(PathSettings.NONE);

    public SelectorCommand {
        PathSettings.requirePlainText("selector-command", commandLine);
        listOperands(commandLine).forEach(operand -> PathSettings.requireRelative("selector-command", operand));
    }

    /** The existing files that its words name, such as the script. Their content identifies what the command does. */
    public List<Path> listFiles() {
        return listOperands(commandLine).stream()
                .map(Path::of)
                .filter(Files::isRegularFile)
                .toList();
    }

    /** Each word, without a prefix such as {@code --weights=}. */
    private static List<String> listOperands(String commandLine) {
        return ShellWords.split(commandLine).stream()
                .map(word -> word.replaceFirst("^[-\\w]+=", ""))
                .toList();
    }
}
