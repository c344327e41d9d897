package org.fewclicks.annotation.format;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.FrameTimeline;
import org.fewclicks.annotation.VideoMetadataProvider;
import tools.jackson.databind.JsonNode;

/**
 * Label Studio's frame numbers are the time multiplied by the {@code frameRate} of the project's {@code <Video>} tag,
 * whatever frames the video has. This class converts between them and frame indices.
 *
 * @param rate that {@code frameRate}
 */
record LabelStudioClock(double rate, FrameTimeline timeline) {
    /** A project that sets no {@code frameRate} gets this one, so it says nothing about the video. */
    private static final double DEFAULT_RATE = 24;

    private static final double NTSC_FACTOR = 1.001;
    private static final double MAX_RATE = 1000;

    /** A browser's duration includes the audio, and its decoder may skip a few frames. */
    private static final double MAX_EXCESS_SECONDS = 2;

    private static final double MAX_SHORTFALL_SECONDS = 0.25;

    /** The video's own rate if that is constant, or else one high enough to address each frame. */
    static LabelStudioClock of(FrameTimeline timeline, int frameCount) {
        for (double rate : listStandardRates(timeline.getFrameRate())) {
            if (IntStream.range(0, frameCount).allMatch(frame -> timeline.findFrameAt(frame / rate) == frame)
                    && Math.abs(rate / timeline.getFrameRate() - 1) < 0.01) {
                return new LabelStudioClock(rate, timeline);
            }
        }
        double minFrameSeconds = IntStream.range(0, frameCount)
                .mapToDouble(frame -> timeline.getStartSeconds(frame + 1) - timeline.getStartSeconds(frame))
                .min()
                .orElse(1);
        return new LabelStudioClock(Math.min(MAX_RATE, Math.ceil(2 / minFrameSeconds)), timeline);
    }

    /** The first tick, counted from 0, that displays {@code frame}. */
    int toTick(int frame) {
        int tick = (int) Math.floor(timeline.getStartSeconds(frame) * rate);
        return timeline.findFrameAt(tick / rate) < frame ? tick + 1 : tick;
    }

    /**
     * Records the time base of one task in {@code context}, and checks its length against the video.
     *
     * @return the number of ticks up to which a last keyframe is held, or 0 if nothing says
     */
    static int declare(
            ParseContext context,
            VideoMetadataProvider provider,
            String location,
            String video,
            JsonNode data,
            List<JsonNode> resultSets) {
        List<JsonNode> values = resultSets.stream()
                .flatMap(resultSet -> resultSet.path("result").valueStream())
                .map(result -> result.path("value"))
                .toList();
        int tickCount = context.checkCount(location, "framesCount", Math.floor(findMax(values, "framesCount")));
        Optional<Integer> frameCount = provider.findFrameCount(video);
        Optional<Double> statedRate = findRate(values, tickCount)
                .or(() -> Optional.of(data.path("fps").asDouble(0)).filter(rate -> rate > 0))
                .map(rate -> context.checkRate(location, rate));
        Optional<FrameTimeline> timeline = statedRate.flatMap(_ -> provider.findTimeline(video));
        if (statedRate.isEmpty() || (timeline.isEmpty() && frameCount.isPresent())) {
            if (tickCount > 0) {
                if (Math.abs(frameCount.orElse(tickCount) - tickCount) > AnnotationSetValidator.FRAME_COUNT_TOLERANCE) {
                    throw context.createError(
                            location,
                            "Label Studio counted " + tickCount + " frames, but '" + video + "' has "
                                    + frameCount.orElseThrow()
                                    + "; the frameRate of the project's <Video> tag must be that of the video");
                }
                context.setFrameCount(video, frameCount.orElse(tickCount));
            }
            return frameCount.orElse(tickCount);
        }
        double rate = statedRate.get();
        context.updateVideo(video, properties -> properties.withClockRate(rate));
        if (timeline.isEmpty() || frameCount.isEmpty()) {
            if (rate != DEFAULT_RATE) {
                context.updateVideo(
                        video,
                        properties -> (tickCount > 0 ? properties.withFrameCount(tickCount) : properties)
                                .withFrameRate(rate));
            }
            return tickCount;
        }
        double videoSeconds = timeline.get().getStartSeconds(frameCount.get());
        double excessSeconds = tickCount / rate - videoSeconds;
        if (tickCount > 0
                && (excessSeconds > MAX_EXCESS_SECONDS || -excessSeconds > MAX_SHORTFALL_SECONDS + 1 / rate)) {
            throw context.createError(
                    location,
                    String.format(
                            Locale.ROOT,
                            "Label Studio played %.2f seconds, but '%s' lasts %.2f, so it is another cut",
                            tickCount / rate,
                            video,
                            videoSeconds));
        }
        return new LabelStudioClock(rate, timeline.get()).toTick(frameCount.get());
    }

    /** A keyframe's {@code time} gives the rate exactly. The frame count is rounded, so it gives only the nearest. */
    private static Optional<Double> findRate(List<JsonNode> values, int tickCount) {
        double duration = findMax(values, "duration");
        boolean hasLength = tickCount > 0 && duration > 0;
        Predicate<Double> fitsLength = rate -> !hasLength || Math.abs(rate * duration - tickCount) <= 1;
        Optional<Double> keyframeRate = values.stream()
                .flatMap(value -> value.path("sequence").valueStream())
                .filter(keyframe -> keyframe.path("time").asDouble(0) > 0)
                .max(Comparator.comparingDouble(
                        keyframe -> keyframe.path("frame").asDouble(0)))
                .map(keyframe -> keyframe.path("frame").asDouble(0)
                        / keyframe.path("time").asDouble(0))
                .map(rate -> Math.rint(rate * 1e9) / 1e9);
        return keyframeRate
                .filter(fitsLength)
                .or(() -> listStandardRates(tickCount / duration).stream()
                        .filter(_ -> hasLength)
                        .filter(fitsLength)
                        .findFirst());
    }

    /** The nearest integer rate, the nearest NTSC rate, and {@code rate} itself. */
    private static List<Double> listStandardRates(double rate) {
        return Stream.of(Math.rint(rate), Math.rint(rate * NTSC_FACTOR) / NTSC_FACTOR, rate)
                .filter(candidate -> candidate > 0)
                .toList();
    }

    private static double findMax(List<JsonNode> values, String field) {
        return values.stream()
                .mapToDouble(value -> value.path(field).asDouble(0))
                .max()
                .orElse(0);
    }
}
