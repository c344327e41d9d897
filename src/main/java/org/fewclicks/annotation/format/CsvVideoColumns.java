package org.fewclicks.annotation.format;

import java.util.HashMap;
import java.util.Map;
import org.fewclicks.annotation.VideoProperties;
import org.fewclicks.geometry.Size;

/** Reads the optional columns in which a CSV row states the {@link VideoProperties} of its video. */
final class CsvVideoColumns {
    /** Fractions of the frame are stored as the pixels of a frame of this size. */
    static final Size UNIT_SIZE = new Size(1, 1);

    private final ParseContext context;
    private final CsvCursor table;
    private final int[] sizeColumns;
    private final int frameCountColumn;
    private final int frameRateColumn;
    private final int clockRateColumn;
    private final boolean hasColumns;
    private final Map<String, VideoProperties> propertiesByVideo = new HashMap<>();

    CsvVideoColumns(ParseContext context, CsvLayout layout, CsvCursor table) {
        this.context = context;
        this.table = table;
        sizeColumns = layout.findColumns(table, CsvLayout.VIDEO_SIZE);
        frameCountColumn = table.findColumn(CsvLayout.VIDEO_FRAMES);
        frameRateColumn = table.findColumn(CsvLayout.VIDEO_FRAME_RATE);
        clockRateColumn = table.findColumn(CsvLayout.CLOCK_RATE);
        hasColumns = sizeColumns.length > 0 || frameCountColumn >= 0 || frameRateColumn >= 0 || clockRateColumn >= 0;
    }

    /** A row may leave these cells blank, but may not contradict another row of {@code video}. */
    void readRow(String video) {
        if (!hasColumns) {
            return;
        }
        VideoProperties properties = parseRow();
        if (properties.equals(VideoProperties.UNKNOWN)) {
            return;
        }
        VideoProperties previous = propertiesByVideo.putIfAbsent(video, properties);
        if (previous == null) {
            context.updateVideo(
                    video,
                    current ->
                            current.clockRate().map(properties::withClockRate).orElse(properties));
        } else if (!previous.equals(properties)) {
            throw table.createError(
                    "the size, length or rate of video '" + video + "' differs from that on an earlier line");
        }
    }

    private VideoProperties parseRow() {
        VideoProperties properties = VideoProperties.UNKNOWN;
        if (sizeColumns.length > 0 && !table.isEmpty(sizeColumns[0])) {
            Size size = context.checkSize(
                    "line " + table.getLineNumber(), table.getNumber(sizeColumns[0]), table.getNumber(sizeColumns[1]));
            properties = size.equals(UNIT_SIZE)
                    ? properties.withCoordinateUnit(VideoProperties.CoordinateUnit.FRACTIONS)
                    : properties.withSize(size);
        }
        if (!table.isEmpty(frameCountColumn)) {
            properties = properties.withFrameCount(table.getNonNegativeInt(frameCountColumn));
        }
        if (!table.isEmpty(frameRateColumn)) {
            properties = properties.withFrameRate(readRate(frameRateColumn));
        }
        return table.isEmpty(clockRateColumn) ? properties : properties.withClockRate(readRate(clockRateColumn));
    }

    private double readRate(int column) {
        return context.checkRate("line " + table.getLineNumber(), table.getNumber(column));
    }
}
