package org.fewclicks.detection;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.fewclicks.actors.PrecomputedActorDetector;
import org.fewclicks.actors.SegmentationActorDetector;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.chunk.ChunkFixtures;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.dataset.DemoSize;
import org.fewclicks.dataset.EvaluationSplit;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.features.FisherEncoder;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.trajectories.DenseTrajectories;
import org.fewclicks.video.Video;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time of each detector component on one demo clip, whose trajectories are already extracted. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 2, time = 1)
@Fork(1)
public class AblationBenchmark {
    private static final DetectorSettings SETTINGS = DetectorSettings.of(Preset.DEFAULT);

    private ChunkContext chunk;
    private TrackingPipeline personFinder;
    private TrackingPipeline networkFinder;
    private FisherEncoder encoder;
    private List<Tracklet> windows;

    /** The feature that is disabled. */
    @State(Scope.Benchmark)
    public static class AblationState {
        @Param({"nothing", "context", "grid", "mirror", "shape", "look"})
        public String without = "nothing";
    }

    @Setup
    public void prepare() {
        Dataset dataset = Datasets.open(
                Optional.empty(), new DataSettings(1, EvaluationSplit.TEST, DemoSize.SMALL), ExperimentFixture.CACHE);
        List<Video> videos = dataset.train().stream().map(Dataset.Sample::video).toList();
        encoder = FisherEncoder.learn(
                SETTINGS.fisher(), new DenseTrajectories(SETTINGS.trajectories(), ExperimentFixture.CACHE), videos);
        chunk = ChunkFixtures.createUncachedContext(
                SETTINGS.splitVideo(videos.get(0), ExperimentFixture.CACHE).getFirst(), SETTINGS.trajectories());
        personFinder = new TrackingPipeline(
                new PrecomputedActorDetector(dataset.persons().orElseThrow()), SETTINGS.createTracker());
        networkFinder = new TrackingPipeline(
                new SegmentationActorDetector(SegmentationActorDetector.createUntrainedModel(1)),
                SETTINGS.createTracker());
        windows = personFinder.trackChunk(chunk).listParts().stream()
                .flatMap(part -> part.listWindows().stream())
                .map(TrackWindow::featureTracklet)
                .toList();
    }

    /** The baseline: the papers' pipeline needs trajectories too. */
    @Benchmark
    public Object extractTrajectories() {
        return DenseTrajectories.extract(chunk.getVideo(), SETTINGS.trajectories());
    }

    @Benchmark
    public Object trackPersonBoxes() {
        return personFinder.trackChunk(chunk);
    }

    @Benchmark
    public Object trackNetworkDetections() {
        return networkFinder.trackChunk(chunk);
    }

    @Benchmark
    public Object extractFeatures(AblationState ablation) {
        DetectorSettings settings = new DetectorSettings(
                NameLookup.parse(Ablation.class, "without", ablation.without),
                1,
                SETTINGS.trajectories(),
                SETTINGS.fisher());
        return CompositeFeatureExtractor.of(settings, encoder, CacheKey.of(), Optional.empty())
                .extractFeatures(chunk, windows);
    }
}
