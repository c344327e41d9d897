package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.FrameTimeline;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.FrameInterval;

/**
 * Parses the event exports of BORIS 7 to 9. A tabular export has a row for each START, STOP or POINT; an aggregated
 * one has a row for each event. One subject's events of one behavior become the time ranges of one track.
 */
final class BorisReader {
    static final List<String> TABULAR_COLUMNS = List.of("behavior", "time");
    static final List<String> AGGREGATED_COLUMNS = List.of("behavior", "start (s)", "stop (s)");

    private static final Pattern CLOCK_TIME = Pattern.compile("(\\d{1,4}):([0-5]\\d):([0-5]\\d(?:[.,]\\d+)?)");

    private record EventKey(String observation, String subject, String behavior, List<String> modifiers) {}

    /** Times are in seconds from the start of the playlist. */
    private record Event(long line, EventKey key, BorisPlaylist playlist, double start, double stop) {}

    private final ParseContext context;
    private final CsvCursor table;
    private final List<Integer> modifierColumns;
    private final int offsetColumn;
    private final double preambleOffset;
    private final List<Event> events = new ArrayList<>();
    private final Map<EventKey, Event> openEvents = new LinkedHashMap<>();

    private BorisReader(Path file, CsvCursor table, List<String> columns) {
        context = new ParseContext(file);
        this.table = table;
        modifierColumns = IntStream.range(0, columns.size())
                .filter(column -> columns.get(column).startsWith("modifier"))
                .boxed()
                .toList();
        offsetColumn = IntStream.range(0, columns.size())
                .filter(column -> columns.get(column).startsWith("time offset"))
                .findFirst()
                .orElse(-1);
        preambleOffset = readPreambleOffset(file);
    }

    static AnnotationSet read(Path file, VideoMetadataProvider provider) {
        boolean aggregated = CsvCursor.readHeader(file, AGGREGATED_COLUMNS).containsAll(AGGREGATED_COLUMNS);
        List<String> requiredColumns = aggregated ? AGGREGATED_COLUMNS : TABULAR_COLUMNS;
        try (CsvCursor table = CsvCursor.open(file, requiredColumns)) {
            BorisReader reader = new BorisReader(file, table, CsvCursor.readHeader(file, requiredColumns));
            while (table.next()) {
                reader.readRow(aggregated);
            }
            return reader.buildAnnotations(provider);
        }
    }

    /** BORIS 7 states the offset above the header of a tabular export. */
    private static double readPreambleOffset(Path file) {
        return CsvHeader.readFirstLines(file).stream()
                .flatMap(line -> CsvHeader.splitByEachSeparator(line).stream())
                .filter(cells -> cells.size() > 1 && cells.getFirst().equals("time offset (s)"))
                .mapToDouble(cells -> NumberUtils.toDouble(cells.get(1).replace(',', '.'), 0))
                .findFirst()
                .orElse(0);
    }

    private void readRow(boolean aggregated) {
        EventKey key = new EventKey(
                table.getText(table.findColumn("observation id")),
                table.getText(table.findColumn("subject")),
                table.getName(table.findColumn("behavior")),
                modifierColumns.stream()
                        .map(table::getText)
                        .filter(modifier -> !modifier.matches("(?i)|none|na"))
                        .toList());
        double start = readTime(aggregated ? "start (s)" : "time");
        Event event = new Event(
                table.getLineNumber(),
                key,
                BorisPlaylist.parse(table),
                start,
                aggregated ? readTime("stop (s)") : start);
        int statusColumn =
                table.findColumn("behavior type") >= 0 ? table.findColumn("behavior type") : table.findColumn("status");
        String status = table.getText(statusColumn).toUpperCase(Locale.ROOT);
        if (aggregated || status.equals("POINT")) {
            events.add(event);
        } else if (status.equals("START")) {
            Event unfinished = openEvents.put(key, event);
            if (unfinished != null) {
                throw createMissingStopError(unfinished);
            }
        } else if (status.equals("STOP")) {
            Event started = openEvents.remove(key);
            if (started == null) {
                throw table.createError("STOP of '" + key.behavior() + "' without an earlier START");
            }
            if (!started.playlist().equals(event.playlist())) {
                throw table.createError("STOP of '" + key.behavior() + "' is in another media file than its START");
            }
            events.add(new Event(started.line(), key, started.playlist(), started.start(), start));
        } else {
            throw table.createError("'Behavior type' or 'Status' must be START, STOP or POINT, got '" + status + "'");
        }
    }

    /** BORIS adds the observation's offset to the media time. */
    private double readTime(String columnName) {

        int column = table.findColumn(columnName);
        Matcher clock = CLOCK_TIME.matcher(table.getText(column));
        double seconds = clock.matches()
                ? 3600.0 * Integer.parseInt(clock.group(1))
                        + 60 * Integer.parseInt(clock.group(2))
                        + Double.parseDouble(clock.group(3).replace(',', '.'))
                : table.getNumber(column);
        return seconds - (offsetColumn < 0 ? preambleOffset : table.getNumber(offsetColumn));
    }

    private AnnotationSet buildAnnotations(VideoMetadataProvider provider) {
        if (!openEvents.isEmpty()) {
            throw createMissingStopError(openEvents.values().iterator().next());
        }
        Map<String, Set<String>> observationsByPath = new LinkedHashMap<>();
        Map<String, BorisPlaylist> playlists = new HashMap<>();
        for (Event event : events) {
            if (!playlists
                    .computeIfAbsent(event.key().observation(), _ -> event.playlist())
                    .equals(event.playlist())) {
                throw new BadInputException(
                        context.file,
                        event.line(),
                        "the media file, duration or frame rate differs from an earlier row of the observation; export an"
                                + " observation of several files with BORIS 8 or later");
            }
            event.playlist()
                    .mediaFiles()
                    .forEach(media -> observationsByPath
                            .computeIfAbsent(media.path(), _ -> new HashSet<>())
                            .add(event.key().observation()));
        }
        Map<String, String> videosByPath = resolveVideos(observationsByPath.keySet(), provider);
        for (Event event : events) {
            if (!(event.start() >= 0 && event.stop() >= event.start())) {
                throw new BadInputException(
                        context.file,
                        event.line(),
                        "expected 0 <= start <= stop after subtracting the time offset, got " + event.start() + " and "
                                + event.stop() + " seconds");
            }
            context.warnings.add("dropped modifiers", event.key().modifiers().size());
            for (BorisPlaylist.Segment segment : event.playlist().splitInterval(event.start(), event.stop())) {
                String path = segment.media().path();
                String subject = event.key().subject().matches("(?i)|no focal subject")
                        ? "0"
                        : event.key().subject();
                boolean codedTwice =
                        observationsByPath.getOrDefault(path, Set.of()).size() > 1;
                addRange(
                        event,
                        segment,
                        Objects.requireNonNull(videosByPath.get(path)),
                        codedTwice ? event.key().observation() + "/" + subject : subject,
                        provider);
            }
        }
        return context.build();
    }

    private void addRange(
            Event event, BorisPlaylist.Segment segment, String video, String trackId, VideoMetadataProvider provider) {
        String location = "line " + event.line();
        double duration = provider.findTimeline(video)
                .map(FrameTimeline::getDurationSeconds)
                .orElse(Double.MAX_VALUE);
        if (segment.start() >= duration) {
            throw context.createError(
                    location,
                    "the event starts at " + segment.start() + " s, but video '" + video + "' ends at " + duration
                            + " s");
        }
        FrameInterval ticks = context.toMillisecondInterval(location, video, segment.start(), segment.stop());
        context.addTrack(
                AnnotatedTrack.of(video, event.key().behavior(), trackId).withExtent(List.of(ticks)));
        double frameRate = segment.media().frameRate();
        if (frameRate > 0 && Double.isFinite(frameRate)) {
            context.updateVideo(video, properties -> properties.withFrameRate(frameRate));
        }
    }

    /** A path that matches no known video gives its base name, unless another path has the same one. */
    private Map<String, String> resolveVideos(Set<String> paths, VideoMetadataProvider provider) {
        VideoNameResolver names = new VideoNameResolver(provider.getNames());
        Map<String, Long> baseNameCounts =
                paths.stream().collect(Collectors.groupingBy(BorisReader::getBaseName, Collectors.counting()));
        return paths.stream().collect(Collectors.toMap(path -> path, path -> {
            if (path.isEmpty()) {
                return names.resolveUnnamed(context.file);
            }
            String video = names.resolve(context.file, path);
            return provider.getNames().contains(video) || baseNameCounts.getOrDefault(getBaseName(path), 0L) > 1
                    ? video
                    : getBaseName(path);
        }));
    }

    private static String getBaseName(String path) {
        return path.substring(path.lastIndexOf('/') + 1).replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    private BadInputException createMissingStopError(Event event) {
        return new BadInputException(
                context.file,
                event.line(),
                "START of '" + event.key().behavior() + "' without a STOP; use Fix unpaired events in BORIS");
    }
}
