package org.fewclicks.study.pointsupervision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.format.AptFileTest;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.dataset.ProposalFiles;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.experiment.ExperimentRunner;
import org.fewclicks.experiment.ResolvedExperiment;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.Study;
import org.fewclicks.experiment.Verdict.Outcome;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.video.SyntheticMotionVideo;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Table 1 from pixels, on squares whose action is the way they move, beside a square that moves some other way. */
@Tag("slow")
class PointSupervisionStudyTest {
    private static final List<String> ACTIONS = List.of("down", "left", "right");
    private static final List<Point> STEPS = List.of(new Point(0, 2), new Point(-2, 0), new Point(2, 0));
    private static final Size LANE = new Size(128, 64);
    private static final int FRAMES = 9;
    private static final int TRAINING = 15;

    @TempDir
    static Path videos;

    private static List<Sample> samples;

    @TempDir
    Path directory;

    @BeforeAll
    static void renderVideos() {
        samples = IntStream.range(0, 2 * TRAINING)
                .mapToObj(PointSupervisionStudyTest::createSample)
                .toList();
    }

    @Test
    void pointsAreAsGoodAsBoxesUnlessTheyAreShuffled() {
        Dataset data = createDataset(samples, Optional.empty());

        Results unshuffled = runTable1(ExperimentFixture.of("table1"), data, directory);
        Results shuffled = runTable1(
                ExperimentFixture.of("table1").withStudy(new Shuffled()), data, directory.resolve("shuffled"));

        assertThat(unshuffled.rows().stream().map(PointSupervisionStudyTest::getMap))
                .allMatch(map -> map > 0.9);
        assertThat(unshuffled.verdicts().get(0).outcome()).isNotEqualTo(Outcome.FAILS);
        assertThat(shuffled.verdicts().get(0).outcome()).isEqualTo(Outcome.FAILS);
    }

    @Test
    void neitherThreadsNorTheCacheChangeABit() {
        Dataset data = createDataset(samples, Optional.empty());
        ExperimentFixture fixture = ExperimentFixture.of("table1").withOverrides("noise=20");
        int threads = Parallel.getThreadCount();
        try {
            Parallel.setThreadCount(1);
            Results singleThreaded = runTable1(fixture, data, directory.resolve("one"));
            Parallel.setThreadCount(2);
            Results multiThreaded = runTable1(fixture, data, directory.resolve("two"));
            Results warm = runTable1(fixture, data, directory.resolve("one"));

            assertThat(singleThreaded).isEqualTo(multiThreaded).isEqualTo(warm);
            assertThat(hashCacheEntries(directory.resolve("one")))
                    .isNotEmpty()
                    .isEqualTo(hashCacheEntries(directory.resolve("two")));
        } finally {
            Parallel.setThreadCount(threads);
        }
    }

    @Test
    void proposalsMayComeFromAptFilesAndANewFileIsRead() throws IOException {
        Path files = directory.resolve("proposals");
        Optional<ProposalFiles> proposalFiles = Optional.of(new ProposalFiles(files));
        int[][] corner = toRows(Tube.still(0, FRAMES + 5, new Box(0, 0, 8, 8)));
        ExperimentFixture fixture = ExperimentFixture.of("table1").withOverrides("proposals=files");
        for (Sample sample : samples) {
            AptFileTest.write(
                    files.resolve(sample.video().name() + ".hdf5"),
                    List.of(corner, toRows(sample.boxes().get(0).tube())));
        }

        assertThat(runTable1(fixture, createDataset(samples, proposalFiles), directory)
                        .rows())
                .allSatisfy(row -> assertThat(getMap(row)).isGreaterThan(0.9));

        for (Sample sample : samples.subList(TRAINING, samples.size())) {
            AptFileTest.write(files.resolve(sample.video().name() + ".hdf5"), List.<int[][]>of(corner));
        }
        assertThat(runTable1(fixture, createDataset(samples, proposalFiles), directory)
                        .rows())
                .allSatisfy(row -> assertThat(getMap(row)).isZero());
        assertThatThrownBy(() -> runTable1(fixture, createDataset(samples, Optional.empty()), directory))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("needs a directory 'proposals'");
    }

    /** Under point supervision, each training video gets the points of another. */
    private static final class Shuffled implements Study<PointSettings> {
        private final PointSupervisionStudy study = new PointSupervisionStudy();

        @Override
        public String getName() {
            return study.getName();
        }

        @Override
        public PointSettings getDefaults(Preset preset) {
            return study.getDefaults(preset);
        }

        @Override
        public void checkMetric(String metric) {
            study.checkMetric(metric);
        }

        @Override
        public TrialRunner<PointSettings> open(Dataset data, Cache cache) {
            List<Sample> shuffled = new ArrayList<>(samples);
            for (int n = 0; n < TRAINING; n++) {
                Instance instance = samples.get(n).boxes().get(0);
                Tube other = samples.get((n + 1) % TRAINING).boxes().get(0).tube();
                PointInstance points =
                        new PointInstance(instance.video(), instance.label(), "0", PointSampler.extractCenters(other));
                shuffled.set(n, new Sample(samples.get(n).video(), List.of(), List.of(points)));
            }
            TrialRunner<PointSettings> boxes = study.open(data, cache);
            TrialRunner<PointSettings> points = study.open(createDataset(shuffled, Optional.empty()), cache);
            return new TrialRunner<>() {
                @Override
                public Trial run(PointSettings settings, int seed) {
                    return (settings.supervision().needsBoxes() ? boxes : points).run(settings, seed);
                }

                @Override
                public Optional<Measure> measurePriorBaseline(String metric) {
                    return boxes.measurePriorBaseline(metric);
                }
            };
        }
    }

    /** Videos take turns at which lane the actor is in. */
    private static Sample createSample(int n) {
        SplittableRandom random = new SplittableRandom(n);
        double angle = random.nextDouble(-0.7, 0.7);
        SyntheticMotionVideo actor = createSquareVideo(STEPS.get(n % STEPS.size()), random);
        SyntheticMotionVideo other = createSquareVideo(new Point(2 * Math.sin(angle), -2 * Math.cos(angle)), random);
        int lane = n % 2;
        Video video = SyntheticMotionVideo.writeVideo(
                lane == 0 ? List.of(actor, other) : List.of(other, actor), "clip" + n, FRAMES, videos);
        Tube.Builder tube = new Tube.Builder();
        for (int frame = 0; frame < FRAMES; frame++) {
            Box box = actor.getActorBox(frame);
            double offsetY = lane * LANE.height();
            tube.add(frame, new Box(box.x1(), box.y1() + offsetY, box.x2(), box.y2() + offsetY));
        }
        Instance truth = new Instance(video.name(), ACTIONS.get(n % ACTIONS.size()), "0", tube.build());
        return new Sample(video, List.of(truth), List.of());
    }

    private static SyntheticMotionVideo createSquareVideo(Point step, SplittableRandom random) {
        int left = random.nextInt(16, 80);
        return new SyntheticMotionVideo(LANE, SyntheticMotionVideo.STILL, new Box(left, 16, left + 32, 48), step);
    }

    private static Dataset createDataset(List<Sample> all, Optional<ProposalFiles> files) {
        Object proposals = files.map(
                in -> all.stream().map(sample -> in.computeKey(sample.video())).toList());
        return new Dataset(
                "squares",
                "Squares",
                true,
                CacheKey.of(all, proposals),
                ACTIONS,
                all.subList(0, TRAINING),
                all.subList(TRAINING, all.size()),
                Optional.empty(),
                Optional.empty(),
                files);
    }

    private static Results runTable1(ExperimentFixture fixture, Dataset data, Path cache) {
        // A square gives only about a hundred trajectories.
        ResolvedExperiment plan =
                fixture.withOverrides("least-cluster=10", "gaussians=8").resolve();
        return new ExperimentRunner(new Cache(cache), new Cache(cache))
                .run(plan, data)
                .results();
    }

    private static double getMap(Results.Row row) {
        return row.values().get("video-map@0.2").get(0);
    }

    /** The content of each entry of a cache, by its name. */
    private static Map<Path, CacheKey> hashCacheEntries(Path cache) {
        try (Stream<Path> files = Files.walk(cache)) {
            return files.filter(Files::isRegularFile).collect(Collectors.toMap(cache::relativize, CacheKey::ofFile));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static int[][] toRows(Tube tube) {
        return IntStream.range(0, tube.length())
                .mapToObj(i -> {
                    Box box = tube.box(i);
                    return new int[] {tube.frame(i), (int) box.x1(), (int) box.y1(), (int) box.x2(), (int) box.y2()};
                })
                .toArray(int[][]::new);
    }
}
