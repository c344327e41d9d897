package org.fewclicks.dataset;

import static java.util.stream.Collectors.filtering;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static java.util.stream.Collectors.toUnmodifiableList;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.video.Video;
import org.jspecify.annotations.Nullable;

/** A data set's person boxes by video, read on first access. */
public final class PrecomputedPersonDetections implements Function<Video, List<PersonBox>> {
    static final String FILE = "persons.csv";
    private static final int MAX_LISTED_CHARACTERS = 200;

    private final LazyResource<List<PersonBox>> boxes;
    private final List<Video> videos;
    private final String file;
    private @Nullable Map<String, List<PersonBox>> byVideo;

    PrecomputedPersonDetections(LazyResource<List<PersonBox>> boxes, List<Video> videos) {
        this(boxes, videos, FILE);
    }

    private PrecomputedPersonDetections(LazyResource<List<PersonBox>> boxes, List<Video> videos, String file) {
        this.file = file;
        this.boxes = boxes;
        this.videos = videos;
    }

    /** Returns the row by which a file states that a video was searched and has no person. */
    public static PersonBox createEmptyVideoMarker(String videoName) {
        return new PersonBox(videoName, 0, new Box(0, 0, 0, 0), 0);
    }

    public static boolean isEmptyVideoMarker(PersonBox row) {
        return row.equals(createEmptyVideoMarker(row.video()));
    }

    /** Reads and validates a user's file, which must have a row for each of {@code videos}. */
    public static PrecomputedPersonDetections read(Path file, List<Video> videos) {
        List<PersonBox> boxes = CsvFiles.readPersons(file);
        PrecomputedPersonDetections persons = new PrecomputedPersonDetections(
                new LazyResource<>(CacheKey.ofFile(file), () -> boxes), videos, file.toString());
        Set<String> listedNames = boxes.stream().map(PersonBox::video).collect(toSet());
        List<String> missingNames = videos.stream()
                .map(Video::name)
                .filter(name -> !listedNames.contains(name))
                .toList();
        persons.byVideo = persons.read();
        if (!missingNames.isEmpty()) {
            String name = missingNames.getFirst();
            throw new BadInputException(
                    file,
                    "has no row for " + missingNames.size() + " of " + videos.size()
                            + " videos: "
                            + StringUtils.abbreviate(String.join(", ", missingNames), MAX_LISTED_CHARACTERS)
                            + "; run 'fewclicks persons' on them, or add a row such as '" + name
                            + ",0,0,0,0,0,0' for a video without persons");
        }
        return persons;
    }

    static Optional<LazyResource<List<PersonBox>>> findIn(Path directory) {
        return Optional.of(directory.resolve(FILE))
                .filter(Files::isRegularFile)
                .map(file -> new LazyResource<>(CacheKey.ofFile(file), () -> CsvFiles.readPersons(file)));
    }

    @Override
    public synchronized List<PersonBox> apply(Video video) {
        if (byVideo == null) {
            byVideo = read();
        }
        return byVideo.getOrDefault(video.name(), List.of());
    }

    /** Boxes for videos outside the split are fine, and so are videos where nobody was found. */
    private Map<String, List<PersonBox>> read() {
        List<PersonBox> allBoxes = boxes.reader().get();
        Map<String, List<PersonBox>> videoBoxes = allBoxes.stream()
                .collect(
                        groupingBy(PersonBox::video, filtering(box -> !isEmptyVideoMarker(box), toUnmodifiableList())));
        if (!allBoxes.isEmpty() && videos.stream().noneMatch(video -> videoBoxes.containsKey(video.name()))) {
            throw new BadInputException(file + " shares no video with the data set: it has '"
                    + allBoxes.get(0).video() + "', and the data set has '"
                    + videos.get(0).name() + "'");
        }
        for (Video video : videos) {
            for (PersonBox box : videoBoxes.getOrDefault(video.name(), List.of())) {
                if (box.frame() >= video.frameCount()) {
                    throw new BadInputException(file + " has a box on frame " + box.frame() + ", but video '"
                            + video.name() + "' has frames 0 to " + (video.frameCount() - 1));
                }
            }
        }
        return videoBoxes;
    }
}
