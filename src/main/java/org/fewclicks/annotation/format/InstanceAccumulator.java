package org.fewclicks.annotation.format;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.jspecify.annotations.Nullable;

/** Groups the rows of a file, in any order, into instances, which keep the order of their first rows. */
final class InstanceAccumulator {
    /** A row is stored as its frame, its line, and then its values. */
    private static final int LINE_OFFSET = 1;

    private static final int VALUES_OFFSET = 2;

    /** A new track reserves as many rows as the track of the previous row has, up to this limit. */
    private static final int MAX_INITIAL_ROW_COUNT = 64;

    private final Path file;
    private final int rowWidth;
    private final List<InstanceRows> tracks = new ArrayList<>();
    // A set for each video stays in the processor's cache, where one for millions of tracks would not.
    private final Map<String, ObjectOpenHashSet<InstanceRows>> tracksByVideo = new HashMap<>();
    private final LabelSpellingCheck spellingCheck;
    private @Nullable InstanceRows previousTrack;

    InstanceAccumulator(Path file, int values) {
        this.file = file;
        spellingCheck = new LabelSpellingCheck(file);
        rowWidth = VALUES_OFFSET + values;
    }

    /** Copies as many leading {@code values} as the constructor was given. */
    void add(String video, String label, String id, int frame, long line, double[] values) {
        if (previousTrack == null || !previousTrack.isNamed(video, label, id)) {
            int expectedLength = previousTrack == null ? 1 : Math.min(previousTrack.length, MAX_INITIAL_ROW_COUNT);
            previousTrack = tracksByVideo
                    .computeIfAbsent(video, first -> new ObjectOpenHashSet<>(1))
                    .addOrGet(new InstanceRows(video, label, id));
            if (previousTrack.length == 0) {
                tracks.add(previousTrack);
                spellingCheck.checkLabel(label, line);
                previousTrack.rows = new double[expectedLength * rowWidth];
            }
        }
        previousTrack.add(frame, line, values);
    }

    /** For rows of {@code x, y}. */
    List<PointInstance> toPointInstances() {
        return drain(InstanceRows::toPointInstance);
    }

    /** For rows of {@code x1, y1, x2, y2}. */
    List<Instance> toInstances() {
        return drain(InstanceRows::toInstance);
    }

    /** For rows of {@code x1, y1, x2, y2, score} and the index of a {@link BoxSource}. */
    List<AnnotatedTrack> toTracks() {
        return drain(InstanceRows::toTrack);
    }

    /** For rows of {@code x1, y1, x2, y2, score}. */
    List<Detection> toDetections() {
        return drain(InstanceRows::toDetection);
    }

    /** Releases each track once it is converted, so that a large file is never in memory twice. */
    private <T> List<T> drain(Function<InstanceRows, T> convert) {
        tracksByVideo.clear();
        List<T> converted = new ArrayList<>(tracks.size());
        InstanceRows placeholder = new InstanceRows("", "", "");
        tracks.replaceAll(track -> {
            track.sort();
            converted.add(convert.apply(track));
            return placeholder;
        });
        return converted;
    }

    private final class InstanceRows {
        private static final double[] NO_ROWS = {};

        private final String video;
        private final String label;
        private final String id;
        private double[] rows = NO_ROWS;
        private int length;

        InstanceRows(String video, String label, String id) {
            this.video = video;
            this.label = label;
            this.id = id;
        }

        void add(int frame, long line, double[] values) {
            int offset = length++ * rowWidth;
            if (offset == rows.length) {
                rows = Arrays.copyOf(rows, 2 * offset);
            }
            rows[offset] = frame;
            rows[offset + LINE_OFFSET] = (double) line;
            System.arraycopy(values, 0, rows, offset + VALUES_OFFSET, rowWidth - VALUES_OFFSET);
        }

        void sort() {
            if (findFirstUnsortedRow() == length) {
                return;
            }
            int[] order = IntStream.range(0, length).toArray();
            IntArrays.mergeSort(order, (a, b) -> Integer.compare(getFrame(a), getFrame(b)));
            double[] sorted = new double[length * rowWidth];
            for (int i = 0; i < length; i++) {
                System.arraycopy(rows, order[i] * rowWidth, sorted, i * rowWidth, rowWidth);
            }
            rows = sorted;
            int duplicateIndex = findFirstUnsortedRow();
            if (duplicateIndex < length) {
                throw new BadInputException(
                        file,
                        getLineNumber(duplicateIndex),
                        "duplicate of line " + getLineNumber(duplicateIndex - 1) + ": both give frame "
                                + getFrame(duplicateIndex) + " of '" + label + "' in video '" + video
                                + "'; remove one, or give each instance its own track");
            }
        }

        PointInstance toPointInstance() {
            List<FramePoint> points = IntStream.range(0, length)
                    .mapToObj(i -> new FramePoint(getFrame(i), new Point(getValue(i, 0), getValue(i, 1))))
                    .toList();
            return new PointInstance(video, label, id, points);
        }

        Instance toInstance() {
            Tube.Builder tube = new Tube.Builder(length);
            for (int i = 0; i < length; i++) {
                tube.add(getFrame(i), new Box(getValue(i, 0), getValue(i, 1), getValue(i, 2), getValue(i, 3)));
            }
            return new Instance(video, label, id, tube.build());
        }

        AnnotatedTrack toTrack() {
            BoxSource[] sources = BoxSource.values();
            TrackBoxes.Builder boxes = new TrackBoxes.Builder();
            for (int i = 0; i < length; i++) {
                boxes.add(
                        getFrame(i),
                        new Box(getValue(i, 0), getValue(i, 1), getValue(i, 2), getValue(i, 3)),
                        sources[(int) getValue(i, 5)],
                        getValue(i, 4));
            }
            return AnnotatedTrack.of(video, label, id).withBoxes(boxes.build());
        }

        Detection toDetection() {
            double[] scores = new double[length];
            for (int i = 0; i < length; i++) {
                scores[i] = getValue(i, 4);
            }
            return new Detection(toInstance(), scores);
        }

        boolean isNamed(String otherVideo, String otherLabel, String otherId) {
            return id.equals(otherId) && label.equals(otherLabel) && video.equals(otherVideo);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof InstanceRows track && isNamed(track.video, track.label, track.id);
        }

        /** Sequentially numbered ids collide by the thousand under the usual multiplier, 31. */
        @Override
        public int hashCode() {
            return label.hashCode() * 0x9E3779B1 + id.hashCode();
        }

        private int findFirstUnsortedRow() {
            int i = 1;
            while (i < length && getFrame(i) > getFrame(i - 1)) {
                i++;
            }
            return i;
        }

        private int getFrame(int row) {
            return (int) rows[row * rowWidth];
        }

        private long getLineNumber(int row) {
            return (long) rows[row * rowWidth + LINE_OFFSET];
        }

        private double getValue(int row, int index) {
            return rows[row * rowWidth + VALUES_OFFSET + index];
        }
    }
}
