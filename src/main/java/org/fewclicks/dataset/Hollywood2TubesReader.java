package org.fewclicks.dataset;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.format.AptFile;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DatasetIndex.Entry;
import org.fewclicks.dataset.DatasetIndex.VideoAnnotations;
import org.fewclicks.dataset.Directories.Line;

/** Hollywood2Tubes (Mettes et al., ECCV 2016): points to train on, boxes to test on, and several classes a clip. */
final class Hollywood2TubesReader implements DatasetReader {
    private static final String CLIP_LIST = "all_videos.txt";
    private static final String TRUTH = "gt";
    private static final Pattern CLIP_PATTERN = Pattern.compile("(\\w+)/(\\w+)");

    /** A clip is listed once for each class that it shows. */
    private record ClipEntry(String label, String clip) {}

    @Override
    public String getId(Path directory) {
        return "hollywood2tubes";
    }

    @Override
    public String getTitle(Path directory) {
        return "Hollywood2Tubes";
    }

    @Override
    public String describeLayout() {
        return "Hollywood2Tubes: AVIClips/ or videos/, " + TRUTH + "/, " + CLIP_LIST
                + ", trainlist.txt and testlist.txt";
    }

    @Override
    public boolean matches(Path directory) {
        return findClipList(directory).isPresent();
    }

    @Override
    public DatasetIndex load(Path directory, int split, Cache cache) {
        VideoDirectory videos = new VideoDirectory(
                Directories.findFirst(directory, "AVIClips", "videos")
                        .orElseThrow(() ->
                                new BadInputException(directory, "has no videos; the layout is " + describeLayout())),
                cache);
        return new DatasetIndex(createEntries(directory, videos, false), createEntries(directory, videos, true));
    }

    /** The classes of each clip in a part of the split, whose list gives line numbers of {@link #CLIP_LIST}. */
    static Map<String, Set<String>> readClassesByClip(Path directory, boolean test) {
        Path allClips = findClipList(directory).orElseThrow();
        List<ClipEntry> listed = Directories.parseLines(allClips, Hollywood2TubesReader::parseClipEntry);
        Map<String, Set<String>> classes = new TreeMap<>();
        for (Line line : Directories.parseLines(
                allClips.resolveSibling(test ? "testlist.txt" : "trainlist.txt"), line -> line)) {
            for (String token : line.tokens()) {
                int number = token.matches("\\d{1,9}") ? Integer.parseInt(token) : 0;
                if (number < 1 || number > listed.size()) {
                    throw line.createError(
                            "'" + token + "' is not a line of " + CLIP_LIST + ", from 1 to " + listed.size());
                }
                ClipEntry clipEntry = listed.get(number - 1);
                classes.computeIfAbsent(clipEntry.clip(), clip -> new TreeSet<>())
                        .add(clipEntry.label());
            }
        }
        return classes;
    }

    private static List<Entry> createEntries(Path directory, VideoDirectory videos, boolean test) {
        List<Entry> entries = new ArrayList<>();
        readClassesByClip(directory, test)
                .forEach((clip, classes) -> entries.add(new Entry(
                        clip,
                        videos.getPath(clip),
                        clip,
                        List.copyOf(classes),
                        classes.stream()
                                .map(label -> AptFile.findFile(directory.resolve(TRUTH), label + "/" + clip))
                                .toList(),
                        video -> readAnnotations(directory.resolve(TRUTH), clip, classes, test))));
        return entries;
    }

    private static VideoAnnotations readAnnotations(Path truth, String clip, Set<String> classes, boolean test) {
        List<Instance> boxes = new ArrayList<>();
        List<PointInstance> points = new ArrayList<>();
        for (String label : classes) {
            Path file = AptFile.findFile(truth, label + "/" + clip);
            var annotations = AptFile.readTruth(file, clip, label);
            if (test && !annotations.getPoints().isEmpty()) {
                throw new BadInputException(file, "holds points, and a test video needs boxes");
            }
            boxes.addAll(annotations.getBoxes());
            points.addAll(annotations.getPoints());
        }
        return new VideoAnnotations(truth, boxes, points, Optional.empty());
    }

    private static ClipEntry parseClipEntry(Line line) {
        Matcher listed = CLIP_PATTERN.matcher(line.tokens().get(0));
        if (!listed.matches()) {
            throw line.createError("expected CLASS/CLIP");
        }
        return new ClipEntry(listed.group(1), listed.group(2));
    }

    private static Optional<Path> findClipList(Path directory) {
        return Directories.findFirst(directory, CLIP_LIST, "annotations/" + CLIP_LIST);
    }
}
