package org.fewclicks.labeling.selection;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.format.CsvCursor;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.annotation.format.CsvTables;
import org.fewclicks.annotation.format.VideoNameResolver;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.ShellWords;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.ContentHasher;
import org.fewclicks.dataset.VideoListWriter;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.nn.FrameId;
import org.fewclicks.video.Video;

/**
 * Gets frame scores from a {@link SelectorCommand}. Its last argument is a directory that holds the request, and in which
 * it writes {@value #SCORES_FILE}. docs/own-method.md describes the files.
 *
 * @param videos those of the pool, in its order
 * @param labelConverter gives the labels of a pool in pixels
 */
public record CommandScorer(List<Video> videos, Function<LabeledFramePool, AnnotationSet> labelConverter, Cache cache) {
    private static final String SCORES_FILE = "scores.csv";
    private static final String LOG_FILE = "output.log";
    private static final int MAX_QUOTED_BYTES = 1000;

    /**
     * Returns a score for each frame of each video. Scores are cached, so a command that is not deterministic still gives
     * an export and a run the same frames.
     *
     * @param uncertainty the network's, for each frame of each video
     * @param count the number of frames that will be selected
     */
    public List<double[]> scoreFrames(
            SelectorCommand command, LabeledFramePool pool, List<double[]> uncertainty, int count, int seed) {
        CacheKey key = CacheKey.of(
                CommandScorer.class,
                command,
                ContentHasher.computeKey(command.listFiles()),
                pool.getCacheKey(),
                uncertainty.stream().map(Arrays::toString).toList(),
                count,
                seed);
        return cache.get("selector-scores", key, UncertaintyEstimator.SCORES_CODEC, () -> {
            // After a failure the directory stays, so that the user can run the command on it.
            Path directory = createDirectory(cache.getDirectory("selector-requests", key));
            writeRequest(directory, pool, uncertainty, count, seed);
            runCommand(command, directory);
            List<double[]> scores = readScores(directory.resolve(SCORES_FILE), pool);
            FileUtils.deleteQuietly(directory.toFile());
            return scores;
        });
    }

    /** Concurrent trials may make the same request, so each gets a directory of its own. */
    private static Path createDirectory(Path parent) {
        try {
            return Files.createTempDirectory(Files.createDirectories(parent), "request")
                    .toAbsolutePath();
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot write " + parent, exception);
        }
    }

    private void writeRequest(Path directory, LabeledFramePool pool, List<double[]> uncertainty, int count, int seed) {
        List<List<Object>> rows = new ArrayList<>();
        for (int videoIndex = 0; videoIndex < videos.size(); videoIndex++) {
            for (int frame = 0; frame < pool.getFrameCount(videoIndex); frame++) {
                rows.add(List.of(
                        videos.get(videoIndex).name(),
                        frame,
                        pool.getLabels(videoIndex).containsKey(frame) ? 1 : 0,
                        uncertainty.get(videoIndex)[frame]));
            }
        }
        CsvTables.write(directory.resolve("frames.csv"), List.of("video", "frame", "labeled", "uncertainty"), rows);
        CsvFiles.write(directory.resolve("labels.csv"), labelConverter.apply(pool));
        VideoListWriter.write(directory.resolve("train.csv"), videos);
        AtomicFiles.writeString(
                directory.resolve("request.json"), "{\"seed\": " + seed + ", \"count\": " + count + "}\n");
    }

    private static void runCommand(SelectorCommand command, Path directory) {
        List<String> words = new ArrayList<>(ShellWords.split(command.commandLine()));
        words.add(directory.toString());
        Path log = directory.resolve(LOG_FILE);
        Process process;
        try {
            process = new ProcessBuilder(words)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException exception) {
            throw new BadInputException("selector-command cannot start '" + words.getFirst()
                            + "'; it must be on the PATH, or be the path of an executable file")
                    .withCause(exception);
        }
        try {
            process.getOutputStream().close();
            int exitCode = process.waitFor();
            if (exitCode != 0 || !Files.exists(directory.resolve(SCORES_FILE))) {
                throw new BadInputException("selector-command "
                        + (exitCode == 0
                                ? "wrote no " + SCORES_FILE + " into its last argument"
                                : "exited with code " + exitCode)
                        + ": " + words.stream().map(ShellWords::quote).collect(joining(" ")) + readTail(log));
            }
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot read " + log, exception);
        } catch (InterruptedException exception) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for selector-command", exception);
        } finally {
            process.destroy();
        }
    }

    /** The end of {@code log}, after a line break; empty if nothing was printed. */
    private static String readTail(Path log) throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(Math.max(0, Files.size(log) - MAX_QUOTED_BYTES));
            return ("\n" + new String(in.readNBytes(MAX_QUOTED_BYTES), StandardCharsets.UTF_8)).stripTrailing();
        }
    }

    /** A labeled frame needs no row. */
    private List<double[]> readScores(Path file, LabeledFramePool pool) {
        Map<String, double[]> scoresByVideo = new LinkedHashMap<>();
        for (Video video : videos) {
            double[] scores = new double[video.frameCount()];
            Arrays.fill(scores, Double.NaN);
            scoresByVideo.put(VideoNameResolver.toNfc(video.name()), scores);
        }
        try (CsvCursor table = CsvCursor.open(file, List.of("video", "frame", "score"))) {
            int videoColumn = table.findColumn("video");
            int frameColumn = table.findColumn("frame");
            int scoreColumn = table.findColumn("score");
            while (table.next()) {
                String video = table.getName(videoColumn);
                int frame = table.getNonNegativeInt(frameColumn);
                double[] scores = scoresByVideo.get(video);
                if (scores == null) {
                    throw table.createError(
                            NameLookup.formatUnknownNameMessage("video", video, scoresByVideo.keySet()));
                }
                if (frame >= scores.length) {
                    throw table.createError(
                            "frame " + frame + ", but video '" + video + "' has frames 0 to " + (scores.length - 1));
                }
                if (!Double.isNaN(scores[frame])) {
                    throw table.createError("a second score for frame " + frame + " of video '" + video + "'");
                }
                scores[frame] = table.getNumber(scoreColumn);
            }
        }
        List<double[]> scores = List.copyOf(scoresByVideo.values());
        List<FrameId> unscored = IntStream.range(0, videos.size())
                .boxed()
                .flatMap(pool::streamUnlabeledFrames)
                .filter(frame -> Double.isNaN(scores.get(frame.videoIndex())[frame.frame()]))
                .toList();
        if (!unscored.isEmpty()) {
            throw new BadInputException(
                    file,
                    "unlabeled frames without a score: " + unscored.size() + ", such as frame "
                            + unscored.getFirst().frame() + " of video '"
                            + videos.get(unscored.getFirst().videoIndex()).name() + "'");
        }
        return scores;
    }
}
