package org.fewclicks.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.SyntheticMotionVideo;
import org.fewclicks.video.VideoWriter;

/**
 * Measures the CPU time of commands on a small synthetic dataset, and with ten times its video count, frame count or
 * class count. At each size, the commands run in order and share an initially empty cache.
 */
final class ScalingBenchmark {
    private static final Size SIZE = new Size(128, 96);
    private static final int SQUARE_SIDE = 40;
    private static final int OSCILLATION_AMPLITUDE = 16;

    private record DatasetSize(int videoCount, int frameCount, int classCount) {}

    private static final List<DatasetSize> SIZES = List.of(
            new DatasetSize(40, 16, 2),
            new DatasetSize(400, 16, 2),
            new DatasetSize(40, 160, 2),
            new DatasetSize(40, 16, 20));

    /** Each @ is replaced by the dataset directory. */
    private static final List<String> COMMANDS = List.of(
            "run table1 --data=@ --out=@/out --set=seeds=1",
            "run asl-scope --data=@ --out=@/out --set=seeds=1 --set=effort=0.15 --set=pretrained=none",
            "suggest --videos=@/videos --budget=10% --out=@/frames.csv",
            "fill --videos=@/videos --labels=@/sparse.csv --out=@/filled.csv",
            "train --videos=@/videos --labels=@/sparse.csv --model=@/model --pretrained=none",
            "detect --videos=@/videos --model=@/model --out=@/found.csv",
            "evaluate --truth=@/boxes.csv --detections=@/filled.csv",
            "convert @/boxes.csv @/boxes.json --videos=@/videos");

    private ScalingBenchmark() {}

    /** @param commandPattern a regular expression; only commands that contain a match are run */
    static void run(String commandPattern) throws IOException {
        run(SIZES, commandPattern);
    }

    /** Runs Table 1 on a third as many videos as UCF101-24 has, at their typical length. */
    static void runLarge() throws IOException {
        run(List.of(new DatasetSize(1067, 180, 24)), "table1");
    }

    private static void run(List<DatasetSize> sizes, String commandPattern) throws IOException {
        System.out.println("command,videos,frames,classes,wall,cpu");
        for (DatasetSize size : sizes) {
            Path directory = renderDataset(size);
            for (String command : COMMANDS) {
                if (Pattern.compile(commandPattern).matcher(command).find()) {
                    Timing timing = CommandBenchmarks.timeCommand(
                            directory,
                            Stream.of(command.split(" "))
                                    .map(argument -> argument.replace("@", directory.toString()))
                                    .toList());
                    BenchmarkMain.printLine(
                            "%s,%d,%d,%d,%.1f,%.1f",
                            command.replaceAll(" [-@].*", ""),
                            size.videoCount,
                            size.frameCount,
                            size.classCount,
                            timing.wallSeconds(),
                            timing.cpuSeconds());
                }
            }
        }
    }

    /** Renders videos of an oscillating square, whose direction of motion encodes the class. */
    private static Path renderDataset(DatasetSize size) throws IOException {
        Path directory = BenchmarkMain.createTemporaryDirectory();
        byte[] texture = new SyntheticMotionVideo(
                        SIZE, SyntheticMotionVideo.STILL, SIZE.toBox(), SyntheticMotionVideo.STILL)
                .renderGray(0)
                .pixels();
        String header = "video,frame,label,x1,y1,x2,y2";
        List<String> boxes = new ArrayList<>(List.of(header));
        List<String> sparse = new ArrayList<>(List.of(header));
        List<String> split = new ArrayList<>(List.of("video,split"));
        for (int n = 0; n < size.videoCount; n++) {
            int video = n;
            int action = n % size.classCount;
            double angle = Math.PI * action / size.classCount;
            split.add("clip" + n + (n < size.videoCount / 2 ? ",train" : ",test"));
            VideoWriter.write(directory.resolve("videos/clip" + n + ".mp4"), SIZE, 25, sink -> {
                for (int frame = 0; frame < size.frameCount; frame++) {
                    double displacement = OSCILLATION_AMPLITUDE * Math.sin(frame / 5.0 + video);
                    int x = 20 + video % 47 + (int) Math.round(displacement * Math.cos(angle));
                    int y = 20 + video % 17 + (int) Math.round(displacement * Math.sin(angle));
                    sink.accept(renderFrame(texture, x, y));
                    String row = String.format(
                            Locale.ROOT,
                            "clip%d,%d,action%d,%d,%d,%d,%d",
                            video,
                            frame,
                            action,
                            x,
                            y,
                            x + SQUARE_SIDE,
                            y + SQUARE_SIDE);
                    boxes.add(row);
                    if (frame % 15 == 0) {
                        sparse.add(row);
                    }
                }
            });
        }
        Files.write(directory.resolve("boxes.csv"), boxes);
        Files.write(directory.resolve("sparse.csv"), sparse);
        Files.write(directory.resolve("split.csv"), split);
        return directory;
    }

    /** The square is a copy of the background's top left corner. */
    private static Frame renderFrame(byte[] texture, int left, int top) {
        byte[] gray = texture.clone();
        for (int y = 0; y < SQUARE_SIDE; y++) {
            System.arraycopy(texture, y * SIZE.width(), gray, (top + y) * SIZE.width() + left, SQUARE_SIDE);
        }
        byte[] bgr = new byte[3 * gray.length];
        for (int i = 0; i < bgr.length; i++) {
            bgr[i] = gray[i / 3];
        }
        return new Frame(SIZE, bgr);
    }
}
