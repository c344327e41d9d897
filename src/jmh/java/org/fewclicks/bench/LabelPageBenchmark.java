package org.fewclicks.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.fewclicks.annotation.Instance;
import org.fewclicks.api.workspace.LabelEdit;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.dataset.DemoSize;
import org.fewclicks.dataset.EvaluationSplit;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.TestPatterns;
import org.fewclicks.web.PageClient;
import tools.jackson.databind.JsonNode;

/** Times the requests of the labeling page against the {@code label} command. It needs {@code ffmpeg} with libx264. */
final class LabelPageBenchmark {
    private static final int LISTED_VIDEO_COUNT = 5000;
    private static final int INITIAL_LABEL_COUNT = 200;
    private static final int ADDED_LABEL_COUNT = 10;
    private static final int ROUND_COUNT = 3;
    private static final int SEEK_COUNT = 40;
    private static final int STEP_COUNT = 10;
    private static final int HOUR_FRAME_COUNT = 108_000;

    /** What the page requests in a window of 1366x768 pixels. */
    private static final int IMAGE_SIDE = 956;

    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    /** A running command. */
    private record Server(Process process, PageClient client) implements AutoCloseable {
        static Server start(Path directory, Path cache) throws IOException {
            ProcessBuilder builder = new ProcessBuilder(
                            System.getenv().getOrDefault("FEWCLICKS", "target/fewclicks/bin/fewclicks"),
                            "label",
                            "--videos=" + directory.resolve("videos"),
                            "--labels=" + directory.resolve("labels.csv"))
                    .redirectError(ProcessBuilder.Redirect.DISCARD);
            builder.environment().put("FEWCLICKS_CACHE", cache.toString());
            Process process = builder.start();
            return new Server(process, PageClient.connect(process));
        }

        @Override
        public void close() {
            process.destroy();
            process.onExit().join();
        }
    }

    private LabelPageBenchmark() {}

    /** @param only a regular expression that selects among {@code open}, {@code seek} and {@code retrain}; empty for all */
    static void run(String only) throws IOException, InterruptedException {
        System.out.println("measure,count,median_ms,p95_ms,max_ms");
        Pattern selection = Pattern.compile(only);
        if (selection.matcher("open").find()) {
            measureOpening();
        }
        if (selection.matcher("seek").find()) {
            // The keyframe intervals of a camera and of x264's default.
            for (int keyframeInterval : List.of(30, 250)) {
                measureSeeking(keyframeInterval);
            }
        }
        if (selection.matcher("retrain").find()) {
            measureRetraining();
        }
    }

    /** From starting the command to having the list, with a label on every video, and then the first frame. */
    private static void measureOpening() throws IOException, InterruptedException {
        Path directory = createWorkDirectory();
        Path video = TestPatterns.write(directory.resolve("source.mp4"), new Size(320, 240), 12);
        StringBuilder labels = new StringBuilder("video,frame,label,track,x,y\n");
        for (int i = 0; i < LISTED_VIDEO_COUNT; i++) {
            Files.createLink(directory.resolve("videos/" + i + ".mp4"), video);
            labels.append(i).append(",1,wave,0,5,5\n");
        }
        Files.writeString(directory.resolve("labels.csv"), labels);
        DescriptiveStatistics listTimes = new DescriptiveStatistics();
        DescriptiveStatistics frameTimes = new DescriptiveStatistics();
        DescriptiveStatistics editTimes = new DescriptiveStatistics();
        for (int round = 0; round < ROUND_COUNT; round++) {
            long start = System.nanoTime();
            try (Server server = Server.start(directory, BenchmarkInputs.CACHE.root())) {
                for (String path : List.of("overview", "status", "progress")) {
                    server.client.getBytes(path);
                }
                listTimes.addValue(getMillisecondsSince(start));
                requestFrame(server, "0", 0);
                frameTimes.addValue(getMillisecondsSince(start));
                for (int frame = 0; frame < STEP_COUNT; frame++) {
                    long editStart = System.nanoTime();
                    server.client.postJson("edit", new LabelEdit.AddClick("0", "wave", frame, new Point(9, 9)));
                    editTimes.addValue(getMillisecondsSince(editStart));
                }
            }
        }
        printRow("start to the list of 5000 videos", listTimes);
        printRow("start to the first frame", frameTimes);
        printRow("save a click among 5000", editTimes);
    }

    /** The cache is empty but for the pretrained models, so preparation and training have all their work to do. */
    private static void measureSeeking(int keyframeInterval) throws IOException, InterruptedException {
        Path directory = createWorkDirectory();
        Path clip = directory.resolve("clip.mp4");
        Timing.measureProcess(List.of(
                "ffmpeg",
                "-v",
                "error",
                "-f",
                "lavfi",
                "-i",
                "testsrc2=s=1920x1080:r=30",
                "-frames:v",
                250 / keyframeInterval * keyframeInterval,
                "-c:v",
                "libx264",
                "-preset",
                "veryfast",
                "-b:v",
                "5M",
                "-g",
                keyframeInterval,
                "-sc_threshold",
                0,
                clip));
        Timing.measureProcess(List.of(
                "ffmpeg",
                "-v",
                "error",
                "-stream_loop",
                -1,
                "-i",
                clip,
                "-frames:v",
                HOUR_FRAME_COUNT,
                "-c",
                "copy",
                directory.resolve("videos/hour.mp4")));
        List<LabelEdit.AddClick> clicks = linkVideos(
                directory,
                Datasets.open(
                        Optional.empty(),
                        new DataSettings(1, EvaluationSplit.TEST, DemoSize.SMALL),
                        BenchmarkInputs.CACHE),
                32);
        Path cache = Files.createDirectory(directory.resolve("cache"));
        Files.createSymbolicLink(
                cache.resolve("pretrained"),
                Files.createDirectories(BenchmarkInputs.CACHE.root().resolve("pretrained"))
                        .toAbsolutePath());
        try (Server server = Server.start(directory, cache)) {
            String prefix = "keyframe interval " + keyframeInterval + ": ";
            server.client.getBytes("overview");
            long start = System.nanoTime();
            server.client.getBytes("video?video=hour");
            printRow(prefix + "first opening", new DescriptiveStatistics(new double[] {getMillisecondsSince(start)}));
            addClicks(server, clicks);
            measureFrames(server, keyframeInterval, prefix + "while preparing: ");
            measurePreviews(server, prefix);
            server.client.postJson("train", Map.of("isFull", true));
            measureFrames(server, keyframeInterval, prefix + "while training: ");
            if (!server.client
                    .getJson("status")
                    .at("/training/phase")
                    .asString()
                    .equals("training")) {
                throw new IllegalStateException("the training ended before the measurement");
            }
        }
        PathUtils.deleteDirectory(directory);
    }

    /** A click on the timeline of a whole hour snaps to a keyframe. The page's prefetching is left out. */
    private static void measureFrames(Server server, int keyframeInterval, String prefix)
            throws IOException, InterruptedException {
        DescriptiveStatistics keyframeTimes = new DescriptiveStatistics();
        DescriptiveStatistics seekTimes = new DescriptiveStatistics();
        DescriptiveStatistics forwardTimes = new DescriptiveStatistics();
        DescriptiveStatistics backwardTimes = new DescriptiveStatistics();
        Random random = new Random(1);
        for (int i = 0; i < SEEK_COUNT; i++) {
            keyframeTimes.addValue(requestFrame(
                    server, "hour", keyframeInterval * random.nextInt(HOUR_FRAME_COUNT / keyframeInterval)));
            int frame = random.nextInt(STEP_COUNT, HOUR_FRAME_COUNT - STEP_COUNT);
            seekTimes.addValue(requestFrame(server, "hour", frame));
            for (int step = 1; step <= STEP_COUNT; step++) {
                (i % 2 == 0 ? forwardTimes : backwardTimes)
                        .addValue(requestFrame(server, "hour", frame + (i % 2 == 0 ? step : -step)));
            }
        }
        printRow(prefix + "seek on the timeline", keyframeTimes);
        printRow(prefix + "seek to a given frame", seekTimes);
        printRow(prefix + "step forward", forwardTimes);
        printRow(prefix + "step backward", backwardTimes);
    }

    /** The labels are undone, since training on them would analyze the whole hour. */
    private static void measurePreviews(Server server, String prefix) throws IOException, InterruptedException {
        DescriptiveStatistics times = new DescriptiveStatistics();
        server.client.postJson("edit", new LabelEdit.AddClass("preview"));
        for (int frame : new Random(2).ints(STEP_COUNT, 0, HOUR_FRAME_COUNT).toArray()) {
            requestFrame(server, "hour", frame);
            long start = System.nanoTime();
            String id = server.client
                    .postJson("edit", new LabelEdit.AddClick("hour", "preview", frame, new Point(900, 500)))
                    .get("id")
                    .asString();
            server.client.getBytes("boxes?video=hour&radius=3&id=" + id + "&frame=" + frame);
            times.addValue(getMillisecondsSince(start));
            server.client.postJson("undo", Map.of());
        }
        printRow(prefix + "click to its box", times);
    }

    /** From the request to train until the report, and until the events of all videos, are those of the new labels. */
    private static void measureRetraining() throws IOException, InterruptedException {
        Path directory = createWorkDirectory();
        int totalCount = INITIAL_LABEL_COUNT + ROUND_COUNT * ADDED_LABEL_COUNT;
        List<LabelEdit.AddClick> clicks = linkVideos(
                directory,
                Datasets.open(BenchmarkMain.getPathVariable("DATA"), DataSettings.DEFAULT, BenchmarkInputs.CACHE),
                totalCount);
        DescriptiveStatistics reportTimes = new DescriptiveStatistics();
        DescriptiveStatistics eventTimes = new DescriptiveStatistics();
        try (Server server = Server.start(directory, BenchmarkInputs.CACHE.root())) {
            addClicks(server, clicks.subList(0, INITIAL_LABEL_COUNT));
            server.client.postJson("train", Map.of("isFull", true));
            waitWhilePhase(server, "training|detecting");
            for (int count = INITIAL_LABEL_COUNT; count < totalCount; count += ADDED_LABEL_COUNT) {
                addClicks(server, clicks.subList(count, count + ADDED_LABEL_COUNT));
                long start = System.nanoTime();
                server.client.postJson("train", Map.of("isFull", false));
                waitWhilePhase(server, "training");
                reportTimes.addValue(getMillisecondsSince(start));
                waitWhilePhase(server, "detecting");
                eventTimes.addValue(getMillisecondsSince(start));
            }
        }
        printRow("ten more labels to the report", reportTimes);
        printRow("ten more labels to all events", eventTimes);
    }

    /**
     * Links videos of {@code dataset} in a random order until they have {@code count} instances, and returns a click on
     * each. A data set with fewer has its videos linked again under other names.
     */
    private static List<LabelEdit.AddClick> linkVideos(Path directory, Dataset dataset, int count) throws IOException {
        List<Dataset.Sample> samples = new ArrayList<>(dataset.train());
        samples.addAll(dataset.test());
        Collections.shuffle(samples, new Random(1));
        List<LabelEdit.AddClick> clicks = new ArrayList<>();
        for (int i = 0; clicks.size() < count; i++) {
            Dataset.Sample sample = samples.get(i % samples.size());
            Path source = sample.video().path().toAbsolutePath();
            String name = "clip" + i;
            Files.createSymbolicLink(
                    directory.resolve(
                            "videos/" + name + (Files.isDirectory(source) ? "" : "." + PathUtils.getExtension(source))),
                    source);
            for (Instance instance : sample.boxes()) {
                int frame = FrameInterval.of(instance.tube()).getMiddleFrame();
                clicks.add(new LabelEdit.AddClick(
                        name,
                        instance.label(),
                        frame,
                        instance.tube()
                                .interpolateBox(frame)
                                .clampToFrame(sample.video().size())
                                .center()));
            }
        }
        return clicks;
    }

    private static void addClicks(Server server, List<LabelEdit.AddClick> clicks)
            throws IOException, InterruptedException {
        Set<String> classes =
                new HashSet<>(server.client.getJson("status").get("classes").findValuesAsString("label"));
        for (LabelEdit.AddClick click : clicks) {
            if (classes.add(click.label())) {
                server.client.postJson("edit", new LabelEdit.AddClass(click.label()));
            }
            server.client.postJson("edit", click);
        }
    }

    private static void waitWhilePhase(Server server, String phasePattern) throws IOException, InterruptedException {
        JsonNode training = server.client.getJson("status").get("training");
        while (training.get("phase").asString().matches(phasePattern)) {
            Thread.sleep(POLL_INTERVAL);
            training = server.client.getJson("status").get("training");
        }
        if (!training.get("error").isNull()) {
            throw new IllegalStateException("the training failed: " + training.get("error"));
        }
    }

    /** Returns the milliseconds that it took. */
    private static double requestFrame(Server server, String video, int frame)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        server.client.getBytes("frame?video=" + video + "&frame=" + frame + "&max-side=" + IMAGE_SIDE);
        return getMillisecondsSince(start);
    }

    private static Path createWorkDirectory() throws IOException {
        return Files.createDirectory(BenchmarkMain.createTemporaryDirectory().resolve("videos"))
                .getParent();
    }

    private static double getMillisecondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e6;
    }

    private static void printRow(String measure, DescriptiveStatistics times) {
        BenchmarkMain.printLine(
                "%s,%d,%.0f,%.0f,%.0f",
                measure, times.getN(), times.getPercentile(50), times.getPercentile(95), times.getMax());
    }
}
