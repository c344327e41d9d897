package org.fewclicks.dataset;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fewclicks.annotation.Instance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DatasetIndex.Entry;
import org.fewclicks.dataset.DatasetIndex.VideoAnnotations;
import org.fewclicks.dataset.Directories.Line;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.ImageSequence;
import org.fewclicks.video.Video;

/**
 * UCF Sports (Rodriguez et al., CVPR 2008) with the split of Lan et al. (ICCV 2011). Clips are named 001 to 150, as in
 * the files of ACT and APT.
 */
final class UcfSportsReader implements DatasetReader {
    private static final String ROOT = "ucf action";
    private static final String ACT_TRUTH = "UCFSports-GT.pkl";
    private static final int CLIP_COUNT = 150;

    /** The end of the name that a frame and its box file share. Frame {@code 70001a} follows {@code 70001}. */
    private record FrameName(int number, String suffix) implements Comparable<FrameName> {
        private static final Pattern PATTERN = Pattern.compile("(\\d{1,9})([a-z]*)(?:\\.[a-z]+)+$");

        static FrameName parse(Path file) {
            Matcher matcher = PATTERN.matcher(Directories.getFileName(file).toLowerCase(Locale.ROOT));
            if (!matcher.find()) {
                throw new BadInputException(file, "its name does not end in a frame number, such as 70001 or 70001a");
            }
            return new FrameName(Integer.parseInt(matcher.group(1)), matcher.group(2));
        }

        @Override
        public int compareTo(FrameName other) {
            return number == other.number ? suffix.compareTo(other.suffix) : Integer.compare(number, other.number);
        }
    }

    /** A directory of clips, whose first {@code testCount} are for testing. */
    private record ClassDirectory(String directory, String label, int clipCount, int testCount) {}

    private static final List<ClassDirectory> CLASS_DIRECTORIES = List.of(
            new ClassDirectory("Diving-Side", "Diving", 14, 4),
            new ClassDirectory("Golf-Swing-Back", "Golf", 5, 5),
            new ClassDirectory("Golf-Swing-Front", "Golf", 8, 1),
            new ClassDirectory("Golf-Swing-Side", "Golf", 5, 0),
            new ClassDirectory("Kicking-Front", "Kicking", 10, 6),
            new ClassDirectory("Kicking-Side", "Kicking", 10, 0),
            new ClassDirectory("Lifting", "Lifting", 6, 2),
            new ClassDirectory("Riding-Horse", "Riding", 12, 4),
            new ClassDirectory("Run-Side", "Run", 13, 4),
            new ClassDirectory("SkateBoarding-Front", "SkateBoarding", 12, 4),
            new ClassDirectory("Swing-Bench", "Swing1", 20, 6),
            new ClassDirectory("Swing-SideAngle", "Swing2", 13, 4),
            new ClassDirectory("Walk-Front", "Walk", 22, 7));

    record UcfSportsEntry(String name, String directory, String label, boolean isTest) {}

    @Override
    public String getId(Path directory) {
        int count = listLabeledClips(directory).size();
        return count == CLIP_COUNT ? "ucf-sports" : "ucf-sports-" + count;
    }

    @Override
    public String getBaseId(Path directory) {
        return "ucf-sports";
    }

    @Override
    public String getTitle(Path directory) {
        int count = listLabeledClips(directory).size();
        return count == CLIP_COUNT ? "UCF Sports" : "UCF Sports (" + count + " of " + CLIP_COUNT + " clips)";
    }

    @Override
    public String describeLayout() {
        return "UCF Sports: '" + ROOT + "'/";
    }

    @Override
    public boolean matches(Path directory) {
        return Files.isDirectory(
                findRoot(directory).resolve(CLASS_DIRECTORIES.get(0).directory()));
    }

    @Override
    public DatasetIndex load(Path directory, int split, Cache cache) {
        Optional<LabelsByVideo> act =
                Directories.findFirst(directory, ACT_TRUTH).map(LabelsByVideo::read);
        DatasetIndex index = new DatasetIndex(new ArrayList<>(), new ArrayList<>());
        for (UcfSportsEntry clip : listLabeledClips(directory)) {
            Path clipDirectory = findRoot(directory).resolve(clip.directory());
            Function<Video, VideoAnnotations> labels = video -> act.map(actTruth -> actTruth.getRequired(clip.name()))
                    .orElseGet(() -> readBoxFiles(clipDirectory, clip, video));
            (clip.isTest() ? index.test() : index.train())
                    .add(new Entry(
                            clip.name(),
                            findVideo(clipDirectory),
                            clip.name(),
                            List.of(clip.label()),
                            List.of(),
                            labels));
        }
        return index;
    }

    static List<UcfSportsEntry> listClips() {
        List<UcfSportsEntry> clips = new ArrayList<>();
        for (ClassDirectory classDirectory : CLASS_DIRECTORIES) {
            for (int i = 1; i <= classDirectory.clipCount(); i++) {
                clips.add(new UcfSportsEntry(
                        formatClipNumber(clips.size() + 1),
                        classDirectory.directory() + "/" + formatClipNumber(i),
                        classDirectory.label(),
                        i <= classDirectory.testCount()));
            }
        }
        return clips;
    }

    /** The authors ship no boxes for ten clips; ACT's truth has them. */
    private static List<UcfSportsEntry> listLabeledClips(Path directory) {
        String requiredChild = Files.exists(directory.resolve(ACT_TRUTH)) ? "" : "gt";
        return listClips().stream()
                .filter(clip -> Files.isDirectory(
                        findRoot(directory).resolve(clip.directory()).resolve(requiredChild)))
                .toList();
    }

    private static Path findRoot(Path directory) {
        return Directories.findFirst(directory, ROOT).orElse(directory);
    }

    /** The frames are preferred, since the boxes name them and some clips have no video file. */
    private static Path findVideo(Path clipDirectory) {
        return ImageSequence.listImages(clipDirectory).isEmpty()
                ? Directories.listChildren(clipDirectory).stream()
                        .filter(file -> Directories.getFileName(file).endsWith(".avi"))
                        .findFirst()
                        .orElse(clipDirectory)
                : clipDirectory;
    }

    /** A second actor has a directory of its own, whose name also starts with {@code gt}. */
    private static VideoAnnotations readBoxFiles(Path clipDirectory, UcfSportsEntry clip, Video video) {
        List<NavigableMap<FrameName, Path>> actors = Directories.listSubdirectories(clipDirectory).stream()
                .filter(directory -> Directories.getFileName(directory).startsWith("gt"))
                .map(UcfSportsReader::listBoxFiles)
                .toList();
        List<FrameName> images = ImageSequence.listImages(clipDirectory).stream()
                .map(FrameName::parse)
                .toList();
        NavigableSet<FrameName> annotated = new TreeSet<>();
        actors.forEach(files -> annotated.addAll(files.keySet()));
        List<Instance> boxes = new ArrayList<>();
        for (Map<FrameName, Path> files : actors) {
            Tube.Builder tube = new Tube.Builder();
            files.forEach((name, file) -> {
                int frame = images.isEmpty() ? computeFrameIndex(name, annotated) : images.indexOf(name);
                List<Box> lines = Directories.parseLines(file, UcfSportsReader::parseBox);
                if (frame < 0 || lines.size() != 1) {
                    throw new BadInputException(file, frame < 0 ? "no frame has its number" : "must hold one box");
                }
                tube.add(frame, lines.get(0));
            });
            boxes.add(new Instance(video.name(), clip.label(), Integer.toString(boxes.size()), tube.build()));
        }
        return VideoAnnotations.ofBoxes(clipDirectory.resolve("gt"), boxes);
    }

    /** In a video file, the first annotated frame is frame 0, and each later name with a suffix inserts a frame. */
    private static int computeFrameIndex(FrameName name, NavigableSet<FrameName> annotated) {
        long insertedCount = annotated.subSet(annotated.first(), false, name, true).stream()
                .filter(other -> !other.suffix().isEmpty())
                .count();
        return name.number() - annotated.first().number() + (int) insertedCount;
    }

    private static NavigableMap<FrameName, Path> listBoxFiles(Path directory) {
        NavigableMap<FrameName, Path> files = new TreeMap<>();
        for (Path file : Directories.listChildren(directory)) {
            if (Directories.getFileName(file).endsWith(".txt")) {
                Path duplicate = files.put(FrameName.parse(file), file);
                if (duplicate != null) {
                    throw new BadInputException(
                            file, "has the same frame number as " + Directories.getFileName(duplicate));
                }
            }
        }
        if (files.isEmpty()) {
            throw new BadInputException(directory, "holds no box files");
        }
        return files;
    }

    private static Box parseBox(Line line) {
        if (!String.join(" ", line.tokens()).matches("(-?\\d{1,9} ){2}\\d{1,9} \\d{1,9}( .*)?")) {
            throw line.createError("expected x, y, width and height in whole pixels, then the label");
        }
        int[] box = line.tokens().stream().limit(4).mapToInt(Integer::parseInt).toArray();
        return new Box(box[0], box[1], box[0] + box[2], box[1] + box[3]);
    }

    private static String formatClipNumber(int number) {
        return String.format(Locale.ROOT, "%03d", number);
    }
}
