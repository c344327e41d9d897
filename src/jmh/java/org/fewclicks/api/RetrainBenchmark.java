package org.fewclicks.api;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.base.ProgressListener;
import org.fewclicks.bench.BenchmarkMain;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.dataset.DemoSize;
import org.fewclicks.dataset.EvaluationSplit;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;
import org.fewclicks.nn.pretrained.ModelStore;
import org.fewclicks.nn.pretrained.PretrainedSource;
import org.fewclicks.video.Video;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Timeout;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times the step from ten more clicks, after 200, to a new validation report, the scores of all videos and a review
 * queue. The videos are ten training videos per class of {@code DATA}, or of the demo set if that is unset.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 3)
@Timeout(time = 2, timeUnit = TimeUnit.HOURS)
@Fork(1)
public class RetrainBenchmark {
    private static final int VIDEOS_PER_CLASS = 10;
    private static final int INITIAL_CLICK_COUNT = 200;
    private static final int ADDED_CLICK_COUNT = 10;
    private static final int QUEUE_LENGTH = 50;
    private static final ProgressListener NO_PROGRESS = (_, _, _) -> {};

    private List<Dataset.Sample> samples;
    private List<Video> videos;
    private IncrementalTrainer trainer;
    private TrainedModel model;
    private int clickCount = INITIAL_CLICK_COUNT;

    /** The CPU time of the whole process, which JMH sums over the iterations. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class CpuTime {
        public double cpuSeconds;
    }

    @Setup
    public void trainOnInitialClicks() {
        Cache cache = Cache.from(System.getenv());
        samples = Datasets.open(
                        BenchmarkMain.getPathVariable("DATA"),
                        new DataSettings(1, EvaluationSplit.TEST, DemoSize.FULL, 0, VIDEOS_PER_CLASS),
                        cache)
                .train();
        videos = samples.stream().map(Dataset.Sample::video).toList();
        Optional<ModelStore> models = PretrainedSource.DEFAULT.openStore(cache, System.err::println);
        trainer = new IncrementalTrainer(TrainOptions.DEFAULT, Optional.empty(), models, cache, _ -> {});
        model = new IncrementalTrainer(TrainOptions.DEFAULT.withFoldCount(0), Optional.empty(), models, cache, _ -> {})
                .train(annotateVideos(), NO_PROGRESS);
        updateModel();
    }

    @Benchmark
    public List<ReviewItem> addTenClicks(CpuTime time) {
        double startSeconds = readCpuSeconds();
        clickCount += ADDED_CLICK_COUNT;
        List<ReviewItem> queue = updateModel();
        time.cpuSeconds = readCpuSeconds() - startSeconds;
        return queue;
    }

    private List<ReviewItem> updateModel() {
        List<AnnotatedVideo> annotated = annotateVideos();
        model = trainer.retrain(model, annotated, NO_PROGRESS);
        return trainer.suggestReviews(model, trainer.findEvents(model, videos, NO_PROGRESS), annotated, QUEUE_LENGTH);
    }

    /** The instances are clicked in a random order, and again on other frames once all have a click. */
    private List<AnnotatedVideo> annotateVideos() {
        List<Instance> instances = new ArrayList<>(
                samples.stream().flatMap(sample -> sample.boxes().stream()).toList());
        Collections.shuffle(instances, new SplittableRandom(1));
        SplittableRandom random = new SplittableRandom(1);
        List<PointInstance> clicks = IntStream.range(0, clickCount)
                .mapToObj(clickIndex -> {
                    Instance instance = instances.get(clickIndex % instances.size());
                    Tube tube = instance.tube();
                    int index = (int) (random.nextDouble(0.25, 0.75) * tube.length());
                    return new PointInstance(
                            instance.video(),
                            instance.label(),
                            Integer.toString(clickIndex),
                            List.of(new FramePoint(
                                    tube.frame(index), tube.box(index).center())));
                })
                .toList();
        return AnnotatedVideo.listAll(videos, AnnotationSet.of(List.of(), clicks, List.of()));
    }

    private static double readCpuSeconds() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }
}
