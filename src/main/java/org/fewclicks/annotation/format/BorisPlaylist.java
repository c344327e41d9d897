package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The media files of a BORIS observation's first player, which plays them in sequence on one time axis. */
record BorisPlaylist(List<MediaFile> mediaFiles) {
    /**
     * @param path with forward slashes; empty for a live observation
     * @param duration in seconds; infinite for the last file, whose duration is not needed
     * @param frameRate 0 if the export has none
     */
    record MediaFile(String path, double duration, double frameRate) {}

    /** The times are in seconds from the start of {@code media}. */
    record Segment(MediaFile media, double start, double stop) {}

    /** Parses the current row of {@code table}. Semicolons separate files, and {@code |} separates players. */
    static BorisPlaylist parse(CsvCursor table) {
        List<String> paths = splitCell(table, "source", "media file path", "media file", "media file name");
        List<String> durations = splitCell(table, "media duration (s)");
        List<String> frameRates = splitCell(table, "fps", "fps (frame/s)");
        List<MediaFile> mediaFiles = new ArrayList<>();
        for (int i = 0; i < paths.size(); i++) {
            double duration = i == paths.size() - 1 ? Double.POSITIVE_INFINITY : parseNumber(durations, i);
            if (!(duration > 0)) {
                throw table.createError(
                        "the observation has " + paths.size()
                                + " media files, and 'Media duration (s)' lacks their durations; export it with BORIS 8 or later");
            }
            String path = paths.get(i).replaceFirst("(?i)^player #\\d+: *", "").replace('\\', '/');
            mediaFiles.add(
                    new MediaFile(path.equalsIgnoreCase("NA") ? "" : path, duration, parseNumber(frameRates, i)));
        }
        return new BorisPlaylist(mediaFiles);
    }

    /** Splits an interval of the playlist's time axis at the boundaries between media files. */
    List<Segment> splitInterval(double start, double stop) {
        List<Segment> segments = new ArrayList<>();
        double mediaStart = 0;
        for (MediaFile media : mediaFiles) {
            double mediaEnd = mediaStart + media.duration();
            if (start < mediaEnd && (stop > mediaStart || start >= mediaStart)) {
                segments.add(
                        new Segment(media, Math.max(0, start - mediaStart), Math.min(stop, mediaEnd) - mediaStart));
            }
            mediaStart = mediaEnd;
        }
        return segments;
    }

    /** Returns the first player's values in the first of {@code columnNames} that has any, or one empty string. */
    private static List<String> splitCell(CsvCursor table, String... columnNames) {
        String cell = Stream.of(columnNames)
                .map(name -> table.getText(table.findColumn(name)))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        String firstPlayer = StringUtils.stripEnd(StringUtils.substringBefore(cell, '|'), "; ");
        return Stream.of(firstPlayer.split(";", -1)).map(String::strip).toList();
    }

    private static double parseNumber(List<String> values, int index) {
        return index < values.size() ? NumberUtils.toDouble(values.get(index).replace(',', '.'), 0) : 0;
    }
}
