package org.fewclicks.annotation.format;

import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.base.NameLookup;
import org.fewclicks.geometry.Box;

/**
 * Marks a keyframe that nobody drew, in a tool that has no such notion. The stamp repeats the frame and the corners, so
 * it stops matching once the user moves the box, or the tool copies it to another keyframe.
 */
final class BoxStamp {
    /** CVAT exports coordinates with two decimals. */
    private static final double TOLERANCE = 0.011;

    private BoxStamp() {}

    static String format(BoxSource source, int frame, Box box) {
        return String.format(
                Locale.ROOT,
                "%s %d %.3f %.3f %.3f %.3f",
                NameLookup.toExternalName(source),
                frame,
                box.x1(),
                box.y1(),
                box.x2(),
                box.y2());
    }

    /** The source in {@code stamp} if it was made for this {@code frame} and {@code box}, or else drawn. */
    static BoxSource parseSource(String stamp, int frame, Box box) {
        String[] fields = stamp.strip().split(" ", -1);
        double[] expected = {frame, box.x1(), box.y1(), box.x2(), box.y2()};
        boolean matches = fields.length == expected.length + 1
                && IntStream.range(0, expected.length)
                        .allMatch(i ->
                                Math.abs(NumberUtils.toDouble(fields[i + 1], Double.NaN) - expected[i]) < TOLERANCE);
        return Stream.of(BoxSource.values())
                .filter(source -> matches && NameLookup.toExternalName(source).equals(fields[0]))
                .findFirst()
                .orElse(BoxSource.DRAWN);
    }
}
