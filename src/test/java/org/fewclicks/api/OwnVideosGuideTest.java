package org.fewclicks.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheScanner;
import org.fewclicks.evaluation.Metric;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.nn.pretrained.PretrainedSource;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoWriter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the commands of docs/own-videos.md without pretrained models, then tests the resulting models on harder inputs. */
@Tag("slow")
class OwnVideosGuideTest {
    private static final Metric VIDEO_MAP_20 = Metric.parse("video-map@0.2");

    @TempDir
    private static Path home;

    private static Path demo;
    private static final List<String> WARNINGS = new ArrayList<>();
    private static final Fewclicks API =
            new Fewclicks(ExperimentFixture.CACHE.root(), WARNINGS::add).withPretrained(PretrainedSource.NONE);

    @BeforeAll
    static void runGuideCommands() throws IOException, InterruptedException {
        demo = GuideRunner.runCommands(home, " --pretrained none");
    }

    @Test
    void bothModelsFindTheActionsInNewVideos() {
        // The score varies between processors as much as between seeds. A random guess scores 0.02.
        assertThat(GuideRunner.computeMap(demo, "found.csv", VIDEO_MAP_20)).isGreaterThan(0.3);
        assertThat(GuideRunner.computeMap(demo, "found-persons.csv", VIDEO_MAP_20))
                .isGreaterThan(0.8);
        assertThat(openVideo(demo.resolve("drawn/clip21.mp4")).frameCount())
                .isEqualTo(openVideo(demo.resolve("new/clip21.mp4")).frameCount());
    }

    @Test
    void anActionAcrossAChunkBoundaryIsOneTubeAndAStaticVideoHasNone(@TempDir Path directory) {
        Instance action = findBestDetectedInstance();
        Video clip = openVideo(demo.resolve("new").resolve(action.video() + ".mp4"));
        Size large = new Size(3 * clip.size().width(), 3 * clip.size().height());
        // The chunk boundary is in the middle of the video, and of the action.
        int boundaryFrame = 160;
        int leadingFrameCount =
                boundaryFrame - (action.tube().first() + action.tube().last()) / 2;
        NavigableMap<Integer, Frame> frames = clip.readFrames(
                large, IntStream.range(0, clip.frameCount()).boxed().toList());
        IntUnaryOperator source = frameIndex -> Math.clamp(frameIndex - leadingFrameCount, 0, clip.frameCount() - 1);
        VideoWriter.write(
                directory.resolve("videos/long one é.mp4"),
                large,
                25,
                sink -> IntStream.range(0, 2 * boundaryFrame)
                        .forEach(frameIndex -> sink.accept(frames.get(source.applyAsInt(frameIndex)))));
        VideoWriter.write(
                directory.resolve("videos/still.mp4"),
                large,
                25,
                sink -> IntStream.range(0, 30).forEach(frameIndex -> sink.accept(frames.get(0))));
        Tube.Builder truth = new Tube.Builder();
        for (int i = 0; i < action.tube().length(); i++) {
            truth.add(
                    leadingFrameCount + action.tube().frame(i),
                    action.tube().box(i).scaled(3, 3));
        }
        List<PersonBox> persons = new ArrayList<>();
        for (PersonBox person : CsvFiles.readPersons(demo.resolve("simulated-persons.csv"))) {
            for (int frameIndex = 0;
                    frameIndex < 2 * boundaryFrame && person.video().equals(action.video());
                    frameIndex++) {
                if (person.frame() == source.applyAsInt(frameIndex)) {
                    persons.add(
                            new PersonBox("long one é", frameIndex, person.box().scaled(3, 3), person.score()));
                }
                if (person.frame() == 0 && frameIndex < 30) {
                    persons.add(new PersonBox("still", frameIndex, person.box().scaled(3, 3), person.score()));
                }
            }
        }
        CsvFiles.writePersons(directory.resolve("persons.csv"), persons);

        List<Detection> detections = API.detect(
                directory.resolve("videos"),
                demo.resolve("persons.model"),
                directory.resolve("found.csv"),
                new DetectOptions(
                        Optional.of(directory.resolve("persons.csv")),
                        Optional.empty(),
                        DetectOptions.DEFAULT.leastScore()));

        assertThat(detections).extracting(item -> item.instance().video()).containsOnly("long one é");
        assertThat(detections).extracting(item -> item.instance().tube()).anySatisfy(tube -> {
            assertThat(tube.iou(truth.build())).isGreaterThan(0.5);
            assertThat(tube.first()).isLessThan(boundaryFrame - 15);
            assertThat(tube.last()).isGreaterThan(boundaryFrame + 15);
        });
    }

    @Test
    void fiveRepetitionsGiveFiveEventsAtAnyFrameRate(@TempDir Path directory) {
        new FixedCameraAssertions(API, demo.resolve("actions.model"), directory)
                .assertFiveRepetitionsGiveFiveEventsAtAnyFrameRate();
    }

    @Test
    void eachEventHasARowAClipAndATrackWithFewKeyframes(@TempDir Path directory) throws IOException {
        Path eventsFile = directory.resolve("events.csv");
        Path review = directory.resolve("review.json");

        List<Event> events = API.findEvents(
                        demo.resolve("new"),
                        demo.resolve("actions.model"),
                        Optional.of(review),
                        DetectOptions.DEFAULT.withEvents(eventsFile).withClips(directory.resolve("clips")))
                .events();

        assertThat(eventsFile).hasSameTextualContentAs(demo.resolve("events.csv"));
        Event first = events.getFirst();
        assertThat(Files.readAllLines(eventsFile))
                .hasSize(1 + events.size())
                .startsWith("video,label,track,start_frame,end_frame,start_seconds,end_seconds,score");
        assertThat(Double.parseDouble(Files.readAllLines(eventsFile).get(1).split(",", -1)[6]))
                .isEqualTo((first.frames().last() + 1) / 25.0);
        assertThat(openVideo(directory
                                .resolve("clips")
                                .resolve(first.video())
                                .resolve(String.format(
                                        Locale.ROOT,
                                        "%06d-%06d-%s.mp4",
                                        first.frames().first(),
                                        first.frames().last(),
                                        first.label())))
                        .frameCount())
                .isEqualTo(first.frames().getFrameCount());
        List<JsonNode> tracks = new JsonMapper().readTree(review).findValues("sequence");
        assertThat(tracks).hasSameSizeAs(events);
        assertThat(tracks.stream().mapToInt(JsonNode::size).sum())
                .isLessThan(events.stream()
                                .mapToInt(event -> event.frames().getFrameCount())
                                .sum()
                        / 5);
    }

    @Test
    void anotherThresholdComputesNothingAgain(@TempDir Path directory) throws IOException {
        Fewclicks api = new Fewclicks(directory.resolve("cache"), WARNINGS::add);
        Path videos = Files.createDirectory(directory.resolve("videos"));
        Files.copy(demo.resolve("new/clip21.mp4"), videos.resolve("clip.mp4"));
        Function<Double, List<Event>> findEvents = threshold -> api.findEvents(
                        videos,
                        demo.resolve("actions.model"),
                        Optional.empty(),
                        DetectOptions.DEFAULT.withThreshold(threshold))
                .events();
        assertThat(findEvents.apply(1.0)).isEmpty();
        List<CacheScanner.Item> entries =
                CacheScanner.of(new Cache(directory.resolve("cache"))).items();
        for (CacheScanner.Item entry : entries) {
            Files.setLastModifiedTime(entry.file(), FileTime.fromMillis(0));
        }

        assertThat(findEvents.apply(0.0)).isNotEmpty();

        assertThat(CacheScanner.of(new Cache(directory.resolve("cache"))).items())
                .hasSameSizeAs(entries)
                .allSatisfy(entry -> assertThat(
                                Files.getLastModifiedTime(entry.file()).toMillis())
                        .isZero())
                .extracting(CacheScanner.Item::stage)
                .contains("evidence");
    }

    @Test
    void timeRangesAloneTrainADetector() {
        AnnotationSet ranges = AnnotationSet.EMPTY.withTracks(CsvFiles.readBoxes(demo.resolve("boxes.csv")).stream()
                .map(instance -> AnnotatedTrack.of(instance.video(), instance.label(), instance.track())
                        .withExtent(List.of(FrameInterval.of(instance.tube()))))
                .toList());
        Optional<Path> persons = Optional.of(demo.resolve("simulated-persons.csv"));

        TrainedModel model = API.train(
                demo.resolve("footage"),
                ranges,
                TrainOptions.DEFAULT.withPersons(persons.get()).withFoldCount(0));

        assertThat(API.evaluate(
                                demo.resolve("truth.csv"),
                                API.detect(demo.resolve("new"), model, new DetectOptions(persons, Optional.empty(), 0)))
                        .measure(VIDEO_MAP_20)
                        .value())
                .isGreaterThan(0.5);
    }

    @Test
    void aSingleClassUsesUnlabeledVideosAsNegatives(@TempDir Path directory) {
        CsvFiles.writePoints(
                directory.resolve("squat.csv"),
                CsvFiles.readPoints(demo.resolve("clicks.csv")).stream()
                        .filter(item -> item.label().equals("squat"))
                        .toList());
        Optional<Path> persons = Optional.of(demo.resolve("simulated-persons.csv"));

        Fewclicks.Trained trained = API.train(
                demo.resolve("footage"), List.of(directory.resolve("squat.csv")), persons, directory.resolve("m"));
        List<Detection> detections = API.detect(
                demo.resolve("new"),
                directory.resolve("m"),
                directory.resolve("found.csv"),
                new DetectOptions(persons, Optional.empty(), 0));

        assertThat(trained.labels()).containsExactly("squat");
        assertThat(trained.videos()).isEqualTo(20);
        assertThat(API.evaluate(demo.resolve("truth.csv"), detections)
                        .measure(VIDEO_MAP_20)
                        .byClass()
                        .get("squat"))
                .isGreaterThan(0.6);
    }

    @Test
    void anUnreadableVideoIsNamedAndTheRestIsKept(@TempDir Path directory) throws IOException {
        Path videos = Files.createDirectory(directory.resolve("videos"));
        Files.copy(demo.resolve("new/clip21.mp4"), videos.resolve("good.mp4"));
        Files.write(videos.resolve("bad.mp4"), Arrays.copyOf(Files.readAllBytes(videos.resolve("good.mp4")), 5000));
        Path out = directory.resolve("found.csv");

        assertThatThrownBy(() -> API.detect(videos, demo.resolve("actions.model"), out, DetectOptions.DEFAULT))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("bad.mp4");
        assertThat(CsvFiles.readDetections(out)).isNotEmpty();
    }

    @Test
    void detectRejectsInvalidArguments(@TempDir Path directory) {
        Path videos = demo.resolve("new");
        Path model = demo.resolve("persons.model");

        assertThatThrownBy(() -> API.detect(videos, model, directory.resolve("x.csv"), DetectOptions.DEFAULT))
                .hasMessageContaining("--persons");
        assertThatThrownBy(() -> API.detect(videos, model, model, DetectOptions.DEFAULT))
                .hasMessageContaining("also the input");
        assertThatThrownBy(() -> API.detect(
                        videos, demo.resolve("truth.csv"), directory.resolve("x.csv"), DetectOptions.DEFAULT))
                .hasMessageContaining("not a model");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void eventsReplaceEarlierEventsButNotOnesThatTheUserHasChecked(@TempDir Path directory) throws IOException {
        Path file = Files.copy(demo.resolve("events.csv"), directory.resolve("events.csv"));
        Runnable detect = () -> API.findEvents(
                demo.resolve("new"),
                demo.resolve("actions.model"),
                Optional.empty(),
                DetectOptions.DEFAULT.withEvents(file));
        detect.run();
        String checked = Files.readString(file).replaceFirst(",[\\d.]+\n", ",\n");
        Files.writeString(file, checked);

        assertThatThrownBy(detect::run).hasMessageContaining("holds labels");
        assertThat(file).hasContent(checked);
    }

    /** The instance with the highest IoU to a detection in the original videos. */
    private static Instance findBestDetectedInstance() {
        List<Detection> detections = CsvFiles.readDetections(demo.resolve("found-persons.csv"));
        return Collections.max(
                CsvFiles.readBoxes(demo.resolve("truth.csv")),
                Comparator.comparingDouble(action -> detections.stream()
                        .map(Detection::instance)
                        .filter(item -> item.video().equals(action.video()))
                        .mapToDouble(item -> item.tube().iou(action.tube()))
                        .max()
                        .orElse(0)));
    }

    private static Video openVideo(Path file) {
        return Video.open("", file, ExperimentFixture.CACHE);
    }
}
