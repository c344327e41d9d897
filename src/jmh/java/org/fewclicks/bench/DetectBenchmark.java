package org.fewclicks.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Preset;
import org.fewclicks.base.Version;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.dataset.DemoSize;
import org.fewclicks.dataset.EvaluationSplit;
import org.fewclicks.detection.ActionDetectorTrainer;
import org.fewclicks.detection.DetectorSettings;
import org.fewclicks.detection.ModelFile;
import org.fewclicks.detection.ModelProvenance;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.nn.pretrained.ModelStore;
import org.fewclicks.nn.pretrained.PretrainedNetworks;

/**
 * Times the {@code detect} command from an empty cache, beside FFmpeg's decoding of the same file. It requires an otherwise
 * idle machine, {@code ffmpeg} with libx264, and GNU time.
 */
final class DetectBenchmark {
    private static final int TRAINING_VIDEOS_PER_CLASS = 3;
    private static final int SINGLE_POINT_STRIDE = 1_000_000;

    private record Case(BenchmarkFootage.Content content, int seconds) {}

    private static final List<Case> CASES = List.of(
            new Case(BenchmarkFootage.Content.ACTION, 30),
            new Case(BenchmarkFootage.Content.ACTION, 300),
            new Case(BenchmarkFootage.Content.MOSTLY_STILL, 300),
            new Case(BenchmarkFootage.Content.ACTION, 3600),
            new Case(BenchmarkFootage.Content.MOSTLY_STILL, 3600));

    private DetectBenchmark() {}

    /** @param filter a regular expression that the first three columns of a row must contain */
    static void run(String filter) throws IOException {
        Dataset dataset = Datasets.open(
                BenchmarkMain.getPathVariable("DATA"),
                new DataSettings(1, EvaluationSplit.TEST, DemoSize.FULL, 0, TRAINING_VIDEOS_PER_CLASS),
                BenchmarkInputs.CACHE);
        BenchmarkFootage footage = new BenchmarkFootage(
                dataset.test().stream().map(Dataset.Sample::video).toList(), BenchmarkInputs.CACHE);
        ModelStore store = ModelStore.openCache(BenchmarkInputs.CACHE, System.getenv(), System.err::println);
        Path models = BenchmarkMain.createTemporaryDirectory();
        System.out.println("content,seconds,pretrained,ffmpeg,detect,ratio,cpu-ratio,megabytes");
        for (Case input : CASES) {
            for (String pretrained : List.of("default", "none")) {
                String name = NameLookup.toExternalName(input.content) + "," + input.seconds + "," + pretrained;
                if (Pattern.compile(filter).matcher(name).find()) {
                    Path model = models.resolve(pretrained);
                    if (!Files.exists(model)) {
                        trainModel(dataset, Optional.of(store).filter(_ -> pretrained.equals("default")), model);
                    }
                    timeCase(name, footage.createVideo(input.content, input.seconds), model, store);
                }
            }
        }
    }

    private static void timeCase(String name, Path video, Path model, ModelStore store) throws IOException {
        Path directory = BenchmarkMain.createTemporaryDirectory();
        Path memoryFile = directory.resolve("kilobytes");
        Timing decoding =
                Timing.measureProcess(List.of("ffmpeg", "-nostdin", "-v", "error", "-i", video, "-f", "null", "-"));
        Timing detection = Timing.measureProcess(List.of(
                "env",
                "FEWCLICKS_CACHE=" + directory.resolve("cache"),
                "time",
                "--format=%M",
                "--output=" + memoryFile,
                CommandBenchmarks.LAUNCHER,
                "detect",
                "--videos=" + video.getParent(),
                "--model=" + model,
                "--pretrained=" + store.getDirectory(),
                "--events=" + directory.resolve("events.csv")));
        BenchmarkMain.printLine(
                "%s,%.1f,%.1f,%.2f,%.2f,%d",
                name,
                decoding.wallSeconds(),
                detection.wallSeconds(),
                detection.wallSeconds() / decoding.wallSeconds(),
                detection.cpuSeconds() / decoding.cpuSeconds(),
                Long.parseLong(Files.readString(memoryFile).strip()) / 1024);
    }

    private static void trainModel(Dataset dataset, Optional<ModelStore> store, Path file) {
        PointSampler sampler = new PointSampler(SINGLE_POINT_STRIDE, 0);
        List<TrainingVideo> videos = dataset.train().stream()
                .map(sample -> new TrainingVideo(
                        sample.video(),
                        sample.boxes().stream()
                                .map(instance -> WeakAnnotation.of(sampler.samplePoints(
                                        new PointInstance(
                                                instance.video(),
                                                instance.label(),
                                                instance.track(),
                                                PointSampler.extractCenters(instance.tube())),
                                        sample.boxes(),
                                        sample.video().size(),
                                        1)))
                                .toList()))
                .toList();
        ActionDetectorTrainer trainer = new ActionDetectorTrainer(
                DetectorSettings.of(Preset.DEFAULT).withZoom(1),
                store.map(present -> PretrainedNetworks.load(present, true)),
                BenchmarkInputs.CACHE,
                1);
        ModelFile.write(
                file,
                trainer.train(videos, Optional.empty()),
                new ModelProvenance(Version.NUMBER, videos.size(), videos.size(), 1, "benchmark"));
    }
}
