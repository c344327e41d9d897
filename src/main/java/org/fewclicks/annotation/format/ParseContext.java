package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.VideoProperties;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;

/** Collects the content of one file while it is parsed, and checks the values and limits that all formats share. */
final class ParseContext {
    /** Keyframes and shared references let a small file describe any number of boxes. */
    static final long MAX_BOX_COUNT = 20_000_000;

    /** An instance takes as much memory as this many boxes. */
    static final int TUBE_COST_IN_BOXES = 4;

    static final int MAX_FRAME = AnnotationSetValidator.MAX_FRAME;
    private static final int MAX_SIDE_PIXELS = 32_768;
    private static final double MIN_RATE = 0.001;
    private static final double MAX_RATE = 100_000;
    private static final double MAX_COORDINATE_SUM = 1e9;

    final Path file;
    final WarningCollector warnings = new WarningCollector();
    private final List<AnnotatedTrack> tracks = new ArrayList<>();
    private final List<Detection> detections = new ArrayList<>();
    private final List<AnnotatedTrack> rejections = new ArrayList<>();
    private final List<ReviewedRange> reviewedRanges = new ArrayList<>();
    private final List<String> classes = new ArrayList<>();
    private final Map<String, VideoProperties> videos = new LinkedHashMap<>();
    private final List<AnnotationSet.Split> splits = new ArrayList<>();
    private final Set<List<String>> trackKeys = new HashSet<>();
    private long boxCount;

    ParseContext(Path file) {
        this.file = file;
    }

    AnnotationSet build() {
        return new AnnotationSet(
                tracks, detections, rejections, reviewedRanges, classes, videos, splits, warnings.toMessages());
    }

    /** Validation later joins the tracks that have the same video, label and id. */
    void addTrack(AnnotatedTrack track) {
        tracks.add(track);
    }

    /** Adds a ground-truth tube, which has a box on exactly the frames of its action. */
    void addCompleteTube(Instance instance) {
        addTrack(AnnotatedTrack.fromCompleteTube(instance));
    }

    void addDetection(Detection detection) {
        detections.add(detection);
    }

    void addRejection(AnnotatedTrack track) {
        rejections.add(track);
    }

    void addReviewedRange(ReviewedRange range) {
        reviewedRanges.add(range);
    }

    /** Declares a class, whether or not an annotation uses it. */
    void addClass(String label) {
        classes.add(label);
    }

    void addSplit(AnnotationSet.Split split) {
        splits.add(split);
    }

    /** Records what the file states about {@code video}, starting from {@link VideoProperties#UNKNOWN}. */
    void updateVideo(String video, UnaryOperator<VideoProperties> update) {
        videos.put(video, update.apply(videos.getOrDefault(video, VideoProperties.UNKNOWN)));
    }

    void setSize(String video, Size size) {
        updateVideo(video, properties -> properties.withSize(size));
    }

    void setFrameCount(String video, int frameCount) {
        updateVideo(video, properties -> properties.withFrameCount(frameCount));
    }

    /** A time range in seconds as ticks of {@link VideoProperties#MILLISECOND_CLOCK_RATE}, which it declares. */
    FrameInterval toMillisecondInterval(String location, String video, double startSeconds, double endSeconds) {
        checkSeconds(location, startSeconds, endSeconds);
        double rate = VideoProperties.MILLISECOND_CLOCK_RATE;
        updateVideo(video, properties -> properties.withClockRate(rate));
        int first = (int) Math.round(startSeconds * rate);
        return new FrameInterval(first, Math.max(first, (int) Math.round(endSeconds * rate) - 1));
    }

    /** Returns {@code rate} if it is a plausible number of frames or ticks per second. */
    double checkRate(String location, double rate) {
        if (!(rate >= MIN_RATE && rate <= MAX_RATE)) {
            throw createError(
                    location,
                    "the frame rate is " + formatNumber(rate) + "; expected " + MIN_RATE + " to "
                            + formatNumber(MAX_RATE));
        }
        return rate;
    }

    void checkSeconds(String location, double startSeconds, double endSeconds) {
        double rate = VideoProperties.MILLISECOND_CLOCK_RATE;
        if (!(startSeconds >= 0 && endSeconds >= startSeconds && endSeconds * rate <= MAX_FRAME)) {
            throw createError(
                    location,
                    "a time range from " + formatNumber(startSeconds) + " to " + formatNumber(endSeconds)
                            + " seconds; expected 0 <= start <= end <= " + formatNumber(MAX_FRAME / rate));
        }
    }

    /** Counts {@code count} boxes against {@link #MAX_BOX_COUNT}. Call it before allocating them. */
    void reserveBoxes(long count) {
        boxCount += count;
        if (boxCount > MAX_BOX_COUNT) {
            throw new BadInputException(
                    file, String.format(Locale.ROOT, "describes more than the limit of %,d boxes", MAX_BOX_COUNT));
        }
    }

    /** Returns {@code requestedId}, with a suffix if the file repeats it, so that two instances never merge. */
    String createUniqueTrackId(String kind, String video, String label, String requestedId) {
        String track = requestedId;
        while (!trackKeys.add(List.of(kind, video, label, track))) {
            track = requestedId + "-" + trackKeys.size() + track.substring(requestedId.length());
        }
        return track;
    }

    BadInputException createError(String location, String cause) {
        return new BadInputException(file, location + ": " + cause);
    }

    /** Converts a frame number that counts from {@code firstFrameNumber} to an index from 0. */
    int checkFrame(String location, double number, int firstFrameNumber) {
        if (!(number >= firstFrameNumber && number <= MAX_FRAME && number == Math.rint(number))) {
            throw createError(
                    location,
                    "frame " + formatNumber(number) + " is not a whole number from " + firstFrameNumber + " to "
                            + MAX_FRAME);
        }
        return (int) number - firstFrameNumber;
    }

    int checkCount(String location, String name, double number) {
        if (!(number >= 0 && number <= MAX_FRAME && number == Math.rint(number))) {
            throw createError(
                    location, name + " is " + formatNumber(number) + ", not a whole number from 0 to " + MAX_FRAME);
        }
        return (int) number;
    }

    Size checkSize(String location, double width, double height) {
        if (!(Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_SIDE_PIXELS)) {
            throw createError(location, "no frame is " + formatNumber(width) + "x" + formatNumber(height) + " pixels");
        }
        return new Size((int) width, (int) height);
    }

    double checkScore(String location, double score) {
        if (!Double.isFinite(score)) {
            throw createError(location, "the score must be a finite number, got " + score);
        }
        return score;
    }

    Box checkFinite(String location, Box box) {
        if (!(Math.abs(box.x1()) + Math.abs(box.y1()) + Math.abs(box.x2()) + Math.abs(box.y2()) < MAX_COORDINATE_SUM)) {
            throw createError(location, "a coordinate is not a finite number of pixels");
        }
        return box;
    }

    Box checkBox(String location, double x1, double y1, double x2, double y2) {
        if (x2 < x1 || y2 < y1) {
            throw createError(location, "a box is inverted: its width or height is negative");
        }
        return checkFinite(location, new Box(x1, y1, x2, y2));
    }

    /** Each row is frame, x1, y1, x2, y2. {@code cornerOffset} is added to x2 and y2: 1 for inclusive corners. */
    Tube toTube(String location, double[][] rows, int firstFrameNumber, int cornerOffset) {
        Tube.Builder tube = new Tube.Builder();
        int previous = -1;
        for (double[] row : rows) {
            int frame = checkFrame(location, row[0], firstFrameNumber);
            if (frame <= previous) {
                throw createError(location, "frame " + formatNumber(row[0]) + " is repeated or out of order");
            }
            tube.add(frame, checkBox(location, row[1], row[2], row[3] + cornerOffset, row[4] + cornerOffset));
            previous = frame;
        }
        return tube.build();
    }

    static String formatNumber(double number) {
        return number == (long) number ? Long.toString((long) number) : Double.toString(number);
    }
}
