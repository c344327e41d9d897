package org.fewclicks.dataset;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DatasetIndex.Entry;
import org.fewclicks.dataset.Directories.Line;

/** DAVIS 2016 (Perazzi et al., CVPR 2016) and 2017 (Pont-Tuset et al., 2017). Its {@code val} part is scored. */
final class DavisReader implements DatasetReader {
    private static final String FRAMES = "JPEGImages";
    private static final String MASKS = "Annotations";
    private static final String LISTS = "ImageSets";

    /** DAVIS has no classes. */
    private static final String LABEL = "object";

    /** The lists of 2016 give each frame's path, and those of 2017 each sequence's name. */
    private static final Pattern SEQUENCE =
            Pattern.compile("(?:/?" + FRAMES + "/[^/]+/)?([^/.][^/]*)(?:/[^/]+\\.jpg)?");

    @Override
    public String getId(Path directory) {
        return "davis" + detectYear(directory);
    }

    @Override
    public String getTitle(Path directory) {
        return "DAVIS " + detectYear(directory) + " (" + findResolution(directory) + ")";
    }

    @Override
    public String describeLayout() {
        return "DAVIS: " + FRAMES + "/, " + MASKS + "/ and " + LISTS + "/";
    }

    @Override
    public boolean matches(Path directory) {
        return Files.isDirectory(directory.resolve(FRAMES)) && Files.isDirectory(directory.resolve(LISTS));
    }

    @Override
    public DatasetIndex load(Path directory, int split, Cache cache) {
        Path lists = Directories.findFirst(directory.resolve(LISTS), "2017", "2016")
                .orElseGet(() -> directory.resolve(LISTS).resolve(findResolution(directory)));
        return new DatasetIndex(
                createEntries(directory, lists.resolve("train.txt"), cache),
                createEntries(directory, lists.resolve("val.txt"), cache));
    }

    private static List<Entry> createEntries(Path directory, Path list, Cache cache) {
        Path frames = directory.resolve(FRAMES).resolve(findResolution(directory));
        Path masks = directory.resolve(MASKS).resolve(findResolution(directory));
        boolean paletteIndexed = detectYear(directory) == 2017;
        return Directories.parseLines(list, DavisReader::parseSequenceName).stream()
                .distinct()
                .sorted()
                .map(name -> new Entry(
                        name,
                        frames.resolve(name),
                        name,
                        List.of(LABEL),
                        List.of(masks.resolve(name)),
                        video -> new MaskDirectory(masks.resolve(name), paletteIndexed)
                                .readAnnotations(video, object -> LABEL, cache)))
                .toList();
    }

    private static String parseSequenceName(Line line) {
        Matcher sequence = SEQUENCE.matcher(line.tokens().get(0));
        if (!sequence.matches()) {
            throw line.createError("expected a sequence's name, or /" + FRAMES + "/RESOLUTION/SEQUENCE/FRAME.jpg");
        }
        return sequence.group(1);
    }

    private static int detectYear(Path directory) {
        return Files.isDirectory(directory.resolve(LISTS).resolve("2017")) ? 2017 : 2016;
    }

    /** The benchmark's own 480p if it is there. */
    private static String findResolution(Path directory) {
        Path frames = directory.resolve(FRAMES);
        return Directories.findFirst(frames, "480p")
                .or(() -> Directories.listSubdirectories(frames).stream().findFirst())
                .map(Directories::getFileName)
                .orElseThrow(() -> new BadInputException(frames, "holds no directory of a resolution, such as 480p"));
    }
}
