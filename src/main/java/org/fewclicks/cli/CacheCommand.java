package org.fewclicks.cli;

import static java.util.stream.Collectors.toCollection;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Preconditions;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheScanner;
import org.fewclicks.report.Block;
import org.fewclicks.report.PlainText;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "cache", description = "Show the sizes in the cache, and prune it.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CacheCommand implements Runnable {
    private static final String UNITS = "kMGT";
    private static final Pattern SIZE_PATTERN = Pattern.compile("(?i)(\\d{1,6}(?:\\.\\d+)?) ?([" + UNITS + "])B?");

    @Spec
    private CommandSpec spec;

    @Option(names = "--prune", description = "Delete what the other options select; without them, everything.")
    private boolean prune;

    @Option(names = "--stage", paramLabel = "NAME", split = ",", description = "Only these stages.")
    private List<String> stages = new ArrayList<>();

    @Option(
            names = "--older-than",
            paramLabel = "DAYS",
            description = "Only files that were not used for this many days.")
    private @Nullable Integer minAgeDays;

    @Option(
            names = "--keep",
            paramLabel = "SIZE",
            description = "Keep this much of the most recently used files, such as 500M or 20G.")
    private @Nullable String keepSize;

    @Override
    public void run() {
        run(Cache.from(System.getenv()));
    }

    void run(Cache cache) {
        CacheScanner allFiles = CacheScanner.of(cache);
        CacheScanner selection = selectFiles(allFiles);
        boolean hasFilter = prune || !stages.isEmpty() || minAgeDays != null || keepSize != null;
        if (prune) {
            allFiles.delete(selection);
        }
        List<List<String>> rows = new ArrayList<>();
        for (String stage : getStages(selection)) {
            rows.add(formatRow(stage, selection.filter(item -> item.stage().equals(stage))));
        }
        rows.add(formatRow("total", selection));
        String heading = (prune ? "Deleted from " : hasFilter ? "--prune would delete from " : "In ") + cache.root();
        spec.commandLine()
                .getOut()
                .print(PlainText.render(List.of(
                        new Block.Heading(2, heading),
                        new Block.TableBlock(List.of("stage", "files", "size"), rows, 1))));
    }

    private CacheScanner selectFiles(CacheScanner allFiles) {
        Set<String> knownStages = getStages(allFiles);
        for (String stage : stages) {
            if (!knownStages.isEmpty() && !knownStages.contains(stage)) {
                throw new BadInputException(NameLookup.formatUnknownNameMessage("stage", stage, knownStages));
            }
        }
        CacheScanner selection = allFiles.filter(item -> stages.isEmpty() || stages.contains(item.stage()));
        selection = keepSize == null ? selection : selection.selectExcess(parseByteCount(keepSize));
        if (minAgeDays == null) {
            return selection;
        }
        Preconditions.checkRange("--older-than", minAgeDays, 0, 100_000);
        Instant cutoff = Instant.now().minus(Duration.ofDays(minAgeDays));
        return selection.filter(item -> item.lastUsed().isBefore(cutoff));
    }

    private static Set<String> getStages(CacheScanner inventory) {
        return inventory.items().stream().map(CacheScanner.Item::stage).collect(toCollection(TreeSet::new));
    }

    private static List<String> formatRow(String name, CacheScanner selection) {
        double size = selection.getTotalBytes() / 1e3;
        int unitIndex = 0;
        while (size >= 1000 && unitIndex < UNITS.length() - 1) {
            size /= 1000;
            unitIndex++;
        }
        return List.of(
                name,
                String.valueOf(selection.items().size()),
                String.format(Locale.ROOT, "%.1f %cB", size, UNITS.charAt(unitIndex)));
    }

    private static long parseByteCount(String size) {
        Matcher matcher = SIZE_PATTERN.matcher(size);
        if (!matcher.matches()) {
            throw new BadInputException("--keep must be a size such as 500M or 20G, not '" + size + "'");
        }
        int unitIndex = UNITS.toUpperCase(Locale.ROOT).indexOf(matcher.group(2).toUpperCase(Locale.ROOT));
        return Math.round(Double.parseDouble(matcher.group(1)) * Math.pow(1000, unitIndex + 1));
    }
}
