package org.fewclicks.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.fewclicks.base.Parallel;
import org.fewclicks.cli.Main;

/**
 * Measures the CPU time of {@code evaluate} and {@code convert} with ten times the videos, the length or the classes.
 * The commands run on one thread of this JVM, because startup time would hide quadratic growth.
 */
final class AnnotationScalingBenchmark {
    private static final int BASE_COUNT = 300;
    private static final int WARMUP_COUNT = 1000;

    /** A segment has one instance of each class in its first half, and is marked as empty in its second half. */
    private static final int SEGMENT_FRAME_COUNT = 20;

    private enum Dimension {
        VIDEOS,
        LENGTH,
        CLASSES
    }

    /** Each @ is replaced by the directory of the inputs. A command may read the output of an earlier one. */
    private static final List<String> COMMANDS = List.of(
            "evaluate --truth @/boxes.csv --detections @/detections.csv",
            "evaluate --truth @/boxes.csv --detections @/detections.csv --protocol act --metric auc@0.5,frame-hit@0.5",
            "evaluate --truth @/boxes.csv --detections @/events.csv",
            "evaluate --truth @/clicks.csv --detections @/detections.csv",
            "evaluate --truth @/ranges.csv --detections @/events.csv",
            "convert @/boxes.csv @/out/boxes.csv",
            "convert @/ranges.csv @/out/ranges.csv",
            "convert @/ranges.csv @/out/ranges.json",
            "convert @/out/ranges.json @/out/label-studio-ranges.csv",
            "convert @/boxes.csv @/out/cvat.xml",
            "convert @/out/cvat.xml @/out/cvat.csv",
            "convert @/boxes.csv @/out/label-studio.json",
            "convert @/out/label-studio.json @/out/label-studio.csv --size 320x240",
            "convert @/boxes.csv @/out/coco.json --to coco",
            "convert @/out/coco.json @/out/coco.csv",
            "convert @/boxes.csv @/out/act.pkl",
            "convert @/out/act.pkl @/out/act.csv",
            "convert @/boxes.csv @/out/ava.csv --to ava",
            "convert @/out/ava.csv @/out/from-ava.csv",
            "convert @/boxes.csv @/out/yolo --to yolo",
            "convert @/out/yolo @/out/yolo.csv");

    private AnnotationScalingBenchmark() {}

    /** @param commandPattern a regular expression; only commands that contain a match are run */
    static void run(String commandPattern) throws IOException {
        Parallel.setThreadCount(1);
        List<String> commands = COMMANDS.stream()
                .filter(Pattern.compile(commandPattern).asPredicate())
                .toList();
        System.out.println("dimension,base_seconds,tenfold_seconds,ratio,command");
        for (Dimension dimension : Dimension.values()) {
            measureCommands(commands, writeInputs(dimension, WARMUP_COUNT));
        }
        for (Dimension dimension : Dimension.values()) {
            double[] tenfoldSeconds = measureCommands(commands, writeInputs(dimension, 10 * BASE_COUNT));
            double[] baseSeconds = measureCommands(commands, writeInputs(dimension, BASE_COUNT));
            for (int i = 0; i < commands.size(); i++) {
                BenchmarkMain.printLine(
                        "%s,%.3f,%.3f,%.1f,\"%s\"",
                        dimension.name().toLowerCase(Locale.ROOT),
                        baseSeconds[i],
                        tenfoldSeconds[i],
                        tenfoldSeconds[i] / baseSeconds[i],
                        commands.get(i).replace("@/", ""));
            }
        }
    }

    private static double[] measureCommands(List<String> commands, Path directory) {
        return commands.stream()
                .mapToDouble(command -> measureCpuSeconds(Stream.of(command.split(" "))
                        .map(argument -> argument.replace("@/", directory + "/"))
                        // CVAT's files of several videos are written to a directory.
                        .map(argument -> argument.endsWith(".xml") && Files.isDirectory(directory.resolve("out/cvat"))
                                ? directory + "/out/cvat"
                                : argument)
                        .toArray(String[]::new)))
                .toArray();
    }

    private static double measureCpuSeconds(String[] arguments) {
        StringWriter messages = new StringWriter();
        long startNanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        if (Main.run(arguments, new PrintWriter(Writer.nullWriter()), new PrintWriter(messages)) != 0) {
            throw new IllegalStateException(String.join(" ", arguments) + ": " + messages);
        }
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - startNanos) / 1e9;
    }

    /** Writes tables with {@code count} elements along {@code dimension}, and one along the others. */
    private static Path writeInputs(Dimension dimension, int count) throws IOException {
        int frameCount = SEGMENT_FRAME_COUNT * (dimension == Dimension.LENGTH ? count : 1);
        String videoColumns = "video,video_width,video_height,video_frames,video_frame_rate,label,";
        List<String> boxes = new ArrayList<>(List.of(videoColumns + "track,frame,x1,y1,x2,y2"));
        List<String> detections = new ArrayList<>(List.of(videoColumns + "track,frame,x1,y1,x2,y2,score"));
        List<String> clicks = new ArrayList<>(List.of(videoColumns + "track,frame,x,y"));
        List<String> ranges = new ArrayList<>(List.of(videoColumns + "start_frame,end_frame,status"));
        List<String> events = new ArrayList<>(List.of(videoColumns + "start_frame,end_frame,score"));
        for (int i = 0; i < count; i++) {
            String key = "video" + (dimension == Dimension.VIDEOS ? i : 0) + ",320,240," + frameCount + ",25,action"
                    + (dimension == Dimension.CLASSES ? i : 0) + ",";
            int first = dimension == Dimension.LENGTH ? i * SEGMENT_FRAME_COUNT : 0;
            int last = first + SEGMENT_FRAME_COUNT / 2 - 1;
            double score = (i * 37 % 101) / 101.0;
            for (int frame = first; frame <= last; frame++) {
                boxes.add(key + i + "," + frame + ",10,20,110,220");
                detections.add(key + i + "," + frame + ",15,25,115,225," + score);
            }
            clicks.add(key + i + "," + first + ",60,120");
            ranges.add(key + first + "," + last + ",");
            ranges.add(key + first + "," + last + ",reviewed");
            ranges.add(key + (last + 1) + "," + (first + SEGMENT_FRAME_COUNT - 1) + ",empty");
            events.add(key + first + "," + last + "," + score);
        }
        Path directory = BenchmarkMain.createTemporaryDirectory();
        Files.write(directory.resolve("boxes.csv"), boxes);
        Files.write(directory.resolve("detections.csv"), detections);
        Files.write(directory.resolve("clicks.csv"), clicks);
        Files.write(directory.resolve("ranges.csv"), ranges);
        Files.write(directory.resolve("events.csv"), events);
        return directory;
    }
}
