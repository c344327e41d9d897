package org.fewclicks.experiment;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Video;

/**
 * A study whose answers are known. Video i scores {@code level - stride / 100 - noise / 200}, plus a difficulty of
 * ±0.2 that all cells share, plus {@code jitter} times a Gaussian of its own.
 */
public final class ToyStudy implements Study<ToyStudy.Settings> {
    public enum Supervision {
        @ExternalName("box")
        BOX(0.7),
        @ExternalName("point")
        POINT(0.68),
        @ExternalName("video-label")
        VIDEO_LABEL(0.4),
        @ExternalName("person")
        PERSON(Double.NaN);

        private final double baseScore;

        Supervision(double level) {
            this.baseScore = level;
        }
    }

    public record Clicks(
            @ExternalName("stride") int stride,
            @ExternalName("noise") double noise) {
        public Clicks {
            Preconditions.checkRange("stride", stride, 1, 1000);
        }
    }

    public record Settings(
            @ExternalName("supervision") Supervision supervision,
            Clicks clicks,
            @ExternalName("jitter") float jitter,
            @ExternalName("side-by-side") boolean sideBySide) {}

    private static final List<String> FAMILIES =
            List.of("video-map", "auc", "correct", "confusion", "hours", "speed-up");

    public final AtomicInteger trialCount = new AtomicInteger();

    /** Forty test videos that are never read. */
    public static Dataset createDataset(String fingerprint) {
        return createDataset(fingerprint, video -> new Dataset.Sample(video, List.of(), List.of()));
    }

    /** The videos are named v0 to v39, and have 10 frames. */
    static Dataset createDataset(String fingerprint, Function<Video, Dataset.Sample> sampleFactory) {
        List<Dataset.Sample> videos = IntStream.range(0, 40)
                .mapToObj(i -> new Video("v" + i, Path.of("v" + i), new Size(32, 24), 10, CacheKey.of(i)))
                .map(sampleFactory)
                .toList();
        return new Dataset(
                "toy",
                "Toy",
                true,
                CacheKey.of(fingerprint),
                List.of(),
                videos,
                videos,
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    @Override
    public String getName() {
        return "toy";
    }

    @Override
    public Settings getDefaults(Preset preset) {
        return new Settings(Supervision.POINT, new Clicks(preset == Preset.PAPER ? 2 : 1, 0), 0, false);
    }

    @Override
    public void checkMetric(String metric) {
        if (!FAMILIES.contains(MetricNames.getFamily(metric))) {
            throw new BadInputException(NameLookup.formatUnknownNameMessage("metric", metric, FAMILIES));
        }
    }

    @Override
    public List<String> listPictureNames() {
        return List.of("strips", "timeline");
    }

    @Override
    public TrialRunner<Settings> open(Dataset data, Cache cache) {
        return new TrialRunner<>() {
            private volatile boolean sideBySide;

            @Override
            public Trial run(Settings settings, int seed) {
                trialCount.incrementAndGet();
                sideBySide = settings.sideBySide();
                if (settings.supervision() == Supervision.PERSON) {
                    return new Trial.Skipped("the data has no person boxes");
                }
                return (Trial.Completed)
                        metric -> measure(settings, seed, metric, data.test().size());
            }

            @Override
            public boolean supportsConcurrentTrials() {
                return sideBySide;
            }

            @Override
            public Optional<Measure> measurePriorBaseline(String metric) {
                return metric.startsWith("video-map") ? Optional.of(new Measure.Fixed(0.125)) : Optional.empty();
            }

            @Override
            public VisualizationSpec createPicture(String name, List<Settings> cells, int seed) {
                List<VisualizationSpec.VisualizationPanel> panels = name.equals("timeline")
                        ? List.of(createTimeline())
                        : createFramePanels(data.test().get(0).video());
                return new VisualizationSpec(
                        "The first test video.",
                        List.of(new VisualizationSpec.Row("A row", panels), new VisualizationSpec.Row("", panels)));
            }
        };
    }

    private static Measure measure(Settings settings, int seed, String metric, int videos) {
        Clicks clicks = settings.clicks();
        if (metric.equals("hours")) {
            return new Measure.Fixed((settings.supervision() == Supervision.BOX ? 100.0 : 10.0) / clicks.stride());
        } else if (metric.equals("speed-up")) {
            return new Measure.Fixed(settings.supervision() == Supervision.BOX ? Double.NaN : 10.0 * clicks.stride());
        }
        double mean = settings.supervision().baseScore
                - clicks.stride() / 100.0
                - clicks.noise() / 200
                - (metric.contains("@") ? MetricNames.getThreshold(metric) / 2 : 0);
        double[] scores = IntStream.range(0, videos)
                .mapToDouble(i -> mean
                        + (i % 2 == 0 ? 0.2 : -0.2)
                        + settings.jitter()
                                * RandomStreams.createStream(
                                                seed, settings.supervision(), clicks.stride(), clicks.noise(), i)
                                        .nextGaussian())
                .toArray();
        return new Measure() {
            @Override
            public double value() {
                return resampled(IntStream.range(0, videos).map(i -> 1).toArray());
            }

            @Override
            public double resampled(int[] counts) {
                return IntStream.range(0, videos)
                                .mapToDouble(i -> counts[i] * scores[i])
                                .sum()
                        / IntStream.of(counts).sum();
            }
        };
    }

    private static VisualizationSpec.VisualizationPanel createTimeline() {
        List<Double> wave = IntStream.range(0, 40)
                .mapToObj(i -> i == 20 ? Double.NaN : Math.abs(Math.sin(i / 5.0)))
                .toList();
        return new VisualizationSpec.Timeline(
                "A timeline",
                40,
                List.of(new VisualizationSpec.Curve("uncertainty", wave)),
                List.of(
                        new VisualizationSpec.FrameMarkers("apu", List.of(0, 8, 24)),
                        new VisualizationSpec.FrameMarkers("equidistant", List.of(10, 39))));
    }

    private static List<VisualizationSpec.VisualizationPanel> createFramePanels(Video video) {
        return IntStream.range(0, 4)
                .<VisualizationSpec.VisualizationPanel>mapToObj(frame -> new VisualizationSpec.FramePanel(
                        "Frame " + frame,
                        video,
                        frame,
                        List.of(
                                new VisualizationSpec.Outline("truth", new Box(20, 20, 80, 100)),
                                new VisualizationSpec.PointOverlay("point", new Point(50, 60)),
                                new VisualizationSpec.PolylineOverlay(
                                        "person", List.of(new Point(90, 20), new Point(100, 50), new Point(120, 60))))))
                .toList();
    }
}
