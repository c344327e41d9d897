package org.fewclicks.dataset;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fewclicks.annotation.AnnotationSet.Split;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DatasetIndex.Entry;
import org.fewclicks.dataset.Directories.Line;
import org.fewclicks.video.FrameTiming;

/**
 * UCF101-24: the videos of UCF101 (Soomro et al., 2012) that have tubes, as corrected by Singh et al. (ICCV 2017). Reads
 * the authors' archives, Singh's distribution, and that of MOC and MMAction2.
 */
final class Ucf101Reader implements DatasetReader {
    private static final String ID = "ucf101-24";
    private static final String TITLE = "UCF101-24";
    private static final String VIDEOS = "UCF-101";
    private static final String FRAMES = "rgb-images";
    private static final String LISTS = "ucfTrainTestlist";
    private static final String SINGH_LISTS = "splitfiles";
    private static final String ACT_ANNOTATIONS = "UCF101v2-GT.pkl";
    private static final Pattern NAME = Pattern.compile("(\\w+/\\w+)(?:\\.avi)?");

    static final List<String> CLASSES = List.of("""
            Basketball BasketballDunk Biking CliffDiving CricketBowling Diving Fencing FloorGymnastics GolfSwing
            HorseRiding IceDancing LongJump PoleVault RopeClimbing SalsaSpin SkateBoarding Skiing Skijet SoccerJuggling
            Surfing TennisSwing TrampolineJumping VolleyballSpiking WalkingWithDog""".split("\\s"));

    @Override
    public String getId(Path directory) {
        int classCount = findClasses(directory).size();
        return classCount == CLASSES.size() ? ID : ID + "-" + classCount;
    }

    @Override
    public String getBaseId(Path directory) {
        return ID;
    }

    @Override
    public String getTitle(Path directory) {
        int classCount = findClasses(directory).size();
        return classCount == CLASSES.size() ? TITLE : TITLE + " (" + classCount + " of " + CLASSES.size() + " classes)";
    }

    @Override
    public String describeLayout() {
        return TITLE + ": " + VIDEOS + "/ or " + FRAMES + "/, with " + ACT_ANNOTATIONS
                + ", or with finalAnnots.mat or pyannot.pkl and " + LISTS + "/ or " + SINGH_LISTS + "/";
    }

    @Override
    public boolean matches(Path directory) {
        return Directories.findFirst(directory, VIDEOS, FRAMES, LISTS)
                .or(() -> findAnnotations(directory))
                .isPresent();
    }

    @Override
    public int getSplitCount() {
        return 3;
    }

    /** The annotations count frames by timestamp, and some of the authors' AVI files have dropped frames. */
    @Override
    public DatasetIndex load(Path directory, int split, Cache cache) {
        Path videos = getVideoDirectory(directory);
        List<String> classes = findClasses(directory);
        LabelsByVideo annotations = LabelsByVideo.read(
                findAnnotations(directory).orElseThrow(() -> createLayoutError(directory, "annotations")));
        Split names = readSplit(directory, split, annotations);
        DatasetIndex index = new DatasetIndex(
                createEntries(names.train(), classes, videos, annotations),
                createEntries(names.test(), classes, videos, annotations),
                FrameTiming.TIMESTAMP);
        // The id counts complete classes, so this also covers videos that the data settings leave out.
        IndexValidator.requireFiles(directory, index.getEntries());
        for (String label : classes) {
            if (index.getEntries().stream().noneMatch(entry -> entry.classes().contains(label))) {
                throw new BadInputException(
                        annotations.file(), "has no tubes for any video of class " + label + " in split " + split);
            }
        }
        return index;
    }

    private Split readSplit(Path directory, int split, LabelsByVideo annotations) {
        if (annotations.splits().size() >= split) {
            return annotations.splits().get(split - 1);
        }
        Path lists = Directories.findFirst(directory, LISTS, SINGH_LISTS)
                .orElseThrow(() -> createLayoutError(directory, "video lists for split " + split));
        return new Split(
                Directories.parseLines(lists.resolve("trainlist0" + split + ".txt"), Ucf101Reader::parseName),
                Directories.parseLines(lists.resolve("testlist0" + split + ".txt"), Ucf101Reader::parseName));
    }

    /** The authors' lists cover all 101 classes. Clips of one group are cut from the same footage. */
    private static List<Entry> createEntries(
            List<String> names, List<String> classes, Path videos, LabelsByVideo annotations) {
        String extension = videos.endsWith(VIDEOS) ? ".avi" : "";
        return names.stream()
                .filter(name -> annotations.boxes().containsKey(name) && classes.contains(getClassName(name)))
                .sorted()
                .map(name -> new Entry(
                        name,
                        videos.resolve(name + extension),
                        name.replaceFirst("_c\\d+$", ""),
                        List.of(getClassName(name)),
                        List.of(),
                        video -> annotations.getRequired(name)))
                .toList();
    }

    private static String getClassName(String videoName) {
        return videoName.replaceFirst("/.*", "");
    }

    private static String parseName(Line line) {
        Matcher name = NAME.matcher(line.tokens().get(0));
        if (!name.matches()) {
            throw line.createError("expected CLASS/NAME.avi or CLASS/NAME");
        }
        return name.group(1);
    }

    /** The classes whose directory is not empty. */
    private List<String> findClasses(Path directory) {
        Path videos = getVideoDirectory(directory);
        List<String> classes = CLASSES.stream()
                .filter(label -> Files.isDirectory(videos.resolve(label))
                        && !Directories.listChildren(videos.resolve(label)).isEmpty())
                .toList();
        if (classes.isEmpty()) {
            throw new BadInputException(
                    videos, "has no videos of any class of " + TITLE + ", such as " + CLASSES.getFirst() + "/");
        }
        return classes;
    }

    private Path getVideoDirectory(Path directory) {
        return Directories.findFirst(directory, VIDEOS, FRAMES)
                .orElseThrow(() -> createLayoutError(directory, "videos"));
    }

    private static Optional<Path> findAnnotations(Path directory) {
        return Directories.findFirst(
                directory,
                "finalAnnots.mat",
                "pyannot.pkl",
                SINGH_LISTS + "/pyannot.pkl",
                SINGH_LISTS + "/finalAnnots.mat",
                ACT_ANNOTATIONS);
    }

    private BadInputException createLayoutError(Path directory, String missing) {
        return new BadInputException(directory, "has no " + missing + "; the layout is " + describeLayout());
    }
}
