package org.fewclicks.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Preset;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.RenderedDatasetFixture;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.experiment.ExperimentRegistry;
import org.fewclicks.experiment.ResolvedExperiment;
import org.fewclicks.experiment.Study;
import org.fewclicks.report.ExperimentService;

/**
 * A quick run with a real one's shape: a parallel stage, a model for each trial, measurements, and files.
 *
 * @param onStep is called whenever it computes something
 */
public record StagedRunMain(Runnable onStep) implements Study<StagedRunMain.Settings> {
    /** Eight parts, and for each of four trials a model and two measurements. */
    static final int STEP_COUNT = 8 + 4 * 3;

    private static final Codec<int[]> INTS = new Codec<>(BinaryWriter::putInts, BinaryReader::getInts);

    public record Settings(@ExternalName("level") int level) {}

    /** Arguments: the data, cache and output directories, and the steps after which to block. Prints * per step. */
    public static void main(String[] arguments) {
        AtomicInteger remainingSteps = new AtomicInteger(Integer.parseInt(arguments[3]));
        StagedRunMain run = new StagedRunMain(() -> {
            System.out.print('*');
            System.out.flush();
            if (remainingSteps.decrementAndGet() < 0) {
                blockForever();
            }
        });
        try {
            run.publish(Path.of(arguments[0]), Path.of(arguments[1]), Path.of(arguments[2]));
        } catch (RuntimeException failure) {
            System.exit(ExceptionHandler.report(failure, new PrintWriter(System.err, true, UTF_8)));
        }
        if (Boolean.getBoolean("fewclicks.stay")) {
            blockForever();
        }
    }

    /** Writes the experiment definition and its data set. */
    static void prepare(RenderedDatasetFixture data) throws IOException {
        data.writeFrames("videos/a", "1");
        data.writeFrames("videos/b", "1");
        data.writeText("boxes.csv", "video,frame,label,x1,y1,x2,y2\na,0,run,1,1,9,9\nb,0,run,1,1,9,9\n");
        data.writeText("split.csv", "video,split\na,train\nb,test\n");
        data.writeText(
                "staged.yaml",
                "{title: A, source: B, study: staged, sweep: {level: [1, 2]}, seeds: 2, metrics: [a, b]}");
        data.open();
    }

    void publish(Path directory, Path cache, Path out) {
        Optional<Path> data = Optional.of(directory);
        new ExperimentService(
                        new ExperimentService.Options(data, out, false, false),
                        new Cache(cache),
                        new PrintWriter(Writer.nullWriter()))
                .publish(new ResolvedExperiment(
                        new ExperimentRegistry(List.of(directory)).find("staged"), List.of(), data, List.of(this)));
    }

    @Override
    public String getName() {
        return "staged";
    }

    @Override
    public Settings getDefaults(Preset preset) {
        return new Settings(1);
    }

    @Override
    public void checkMetric(String metric) {}

    @Override
    public TrialRunner<Settings> open(Dataset data, Cache cache) {
        return new TrialRunner<>() {
            @Override
            public Trial run(Settings settings, int seed) {
                List<Integer> parts = Parallel.map(IntStream.range(0, 8).boxed().toList(), i -> stage("parts", i));
                int model = stage("models", parts, settings, seed);
                return (Trial.Completed) metric -> {
                    onStep.run();
                    return new Measure.Fixed(
                            RandomStreams.createStream(model, metric).nextDouble());
                };
            }

            @Override
            public Optional<Measure> measurePriorBaseline(String metric) {
                return Optional.empty();
            }

            // Every byte of its entry counts towards the result.
            private int stage(String name, Object... inputs) {
                CacheKey key = CacheKey.of(inputs);
                return Arrays.hashCode(cache.get(name, key, INTS, () -> {
                    onStep.run();
                    return RandomStreams.createStream(0, key.hex()).ints(50_000).toArray();
                }));
            }
        };
    }

    private static void blockForever() {
        while (true) {
            LockSupport.park();
        }
    }
}
