package org.fewclicks.annotation.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.pickle.PickleValue;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/**
 * The detection pickles of ACT, MOC and MultiSports, whose class and video indexes refer to an ACT ground truth:
 *
 * <ul>
 *   <li>{@code frame_detections.pkl}: an array with rows of video index, frame, class index, score and four corners;
 *   <li>{@code video_detections.pkl}: for each class index, a list of (video, score, tube);
 *   <li>{@code VIDEO_tubes.pkl}, or a directory of them: for each class index, a list of (tube, score).
 * </ul>
 */
final class ActDetectionsFormat implements BenchmarkFormat {
    private static final String TUBES_SUFFIX = "_tubes.pkl";
    private static final int MAX_DIRECTORY_DEPTH = 3;
    private static final int FRAME_DETECTION_COLUMNS = 8;

    @Override
    public String getName() {
        return "act-detections";
    }

    @Override
    public List<String> getExtensions() {
        return List.of("pkl", "pickle");
    }

    @Override
    public boolean matchesContent(Path file) {
        PickleValue pickle = PickleValue.read(file);
        return pickle.isArray()
                || (pickle.value() instanceof Map<?, ?> dict
                        && dict.keySet().stream().allMatch(Number.class::isInstance));
    }

    @Override
    public boolean matchesDirectory(Path directory) {
        return !listTubeFiles(directory).isEmpty();
    }

    @Override
    public AnnotationSet read(Path file, VideoMetadataProvider provider) {
        throw createMissingTruthError(file);
    }

    @Override
    public AnnotationSet readDetections(Path file, TruthReference reference, VideoMetadataProvider provider) {
        if (!reference.hasFormat(AnnotationFormats.ACT)) {
            throw createMissingTruthError(file);
        }
        AnnotationSet truth = ActPickle.read(PickleValue.read(reference.file()));
        int cornerOffset = ActPickle.getCornerOffset(truth.getVideoNames());
        VideoNameResolver names = new VideoNameResolver(truth.getVideoNames());
        ParseContext context = new ParseContext(file);
        for (Path pickleFile : Files.isDirectory(file) ? listTubeFiles(file) : List.of(file)) {
            PickleValue pickle = PickleValue.read(pickleFile);
            if (pickle.isArray()) {
                readFrameDetections(
                        context, pickle, truth.classes(), selectTestVideos(file, truth, reference), cornerOffset);
            } else {
                String path = FilenameUtils.separatorsToUnix(
                        pickleFile.toAbsolutePath().normalize().toString());
                String stem = path.replaceFirst("(_tubes)?\\.\\w+$", "");
                String video = names.resolve(pickleFile, stem);
                String fileVideo = video.equals(stem) ? names.resolve(pickleFile, FilenameUtils.getName(stem)) : video;
                readTubes(context, pickle, truth.classes(), fileVideo, cornerOffset);
            }
        }
        return context.build();
    }

    private static void readFrameDetections(
            ParseContext context, PickleValue array, List<String> classes, List<String> videos, int cornerOffset) {
        double[][] rows = array.asMatrix(FRAME_DETECTION_COLUMNS);
        context.reserveBoxes(rows.length);
        for (int i = 0; i < rows.length; i++) {
            double[] row = rows[i];
            String location = "row " + i;
            int videoIndex = context.checkCount(location, "the video index", row[0]);
            if (videoIndex >= videos.size()) {
                throw context.createError(
                        location,
                        "the video index is " + videoIndex + ", but the split has " + videos.size() + " test videos");
            }
            int frame = context.checkFrame(location, row[1], 1);
            Box box = context.checkBox(location, row[4], row[5], row[6] + cornerOffset, row[7] + cornerOffset);
            context.addDetection(Detection.of(
                    videos.get(videoIndex),
                    ActPickle.getClassName(context, location, ParseContext.formatNumber(row[2]), classes),
                    Integer.toString(i),
                    Tube.still(frame, frame, box),
                    context.checkScore(location, row[3])));
        }
    }

    /** Every box gets its tube's score, by which the official scripts rank; a sixth column of box scores is unused. */
    private static void readTubes(
            ParseContext context, PickleValue dict, List<String> classes, String fileVideo, int cornerOffset) {
        dict.asDict().forEach((classKey, list) -> {
            List<PickleValue> entries = list.asList();
            context.reserveBoxes(1 + (long) ParseContext.TUBE_COST_IN_BOXES * entries.size());
            for (int i = 0; i < entries.size(); i++) {
                PickleValue entry = entries.get(i);
                String location =
                        dict.file().equals(context.file) ? entry.location() : dict.file() + ": " + entry.location();
                boolean namesVideo = entry.asList().size() == 3;
                List<PickleValue> fields = entry.asTuple(namesVideo ? 3 : 2, "(video, score, tube) or (tube, score)");
                PickleValue array = namesVideo ? fields.getLast() : fields.getFirst();
                double[][] rows = array.asMatrix(array.isMatrix(6) ? 6 : 5);
                context.reserveBoxes(rows.length);
                if (rows.length > 0) {
                    context.addDetection(Detection.of(
                            namesVideo ? fields.getFirst().asString() : fileVideo,
                            ActPickle.getClassName(context, location, classKey, classes),
                            Integer.toString(i),
                            context.toTube(location, rows, 1, cornerOffset),
                            context.checkScore(location, fields.get(1).asNumber())));
                }
            }
        });
    }

    private static List<String> selectTestVideos(Path file, AnnotationSet truth, TruthReference reference) {
        int splitCount = truth.splits().size();
        int split = reference.split().orElse(splitCount == 1 ? 1 : 0);
        if (split < 1 || split > splitCount) {
            throw new BadInputException(
                    file,
                    "its video indexes count the test videos of one split, and the truth has " + splitCount
                            + " splits; choose one with --split N");
        }
        return truth.splits().get(split - 1).test();
    }

    private static BadInputException createMissingTruthError(Path file) {
        return new BadInputException(
                file, "holds detections whose class indexes refer to an ACT ground truth; give that pickle as --truth");
    }

    private static List<Path> listTubeFiles(Path directory) {
        try (Stream<Path> files = Files.find(
                directory, MAX_DIRECTORY_DEPTH, (path, _) -> path.toString().endsWith(TUBES_SUFFIX))) {
            return files.sorted().toList();
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot list " + directory, exception);
        }
    }
}
