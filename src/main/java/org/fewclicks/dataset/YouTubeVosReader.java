package org.fewclicks.dataset;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DatasetIndex.Entry;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/**
 * YouTube-VOS (Xu et al., ECCV 2018). Its {@code valid} part is scored where all its masks are there. It ships with
 * only each object's first, and then a part of {@code train} is held out in its place.
 */
final class YouTubeVosReader implements DatasetReader {
    private static final String META = "meta.json";
    private static final String MASKS = "Annotations";

    /** One video of {@code train} or {@code valid}. */
    private record SequenceEntry(Path part, String name, JsonNode objects) {
        Entry toEntry(Cache cache) {
            MaskDirectory masks = new MaskDirectory(part.resolve(MASKS).resolve(name), true);
            return new Entry(
                    name,
                    part.resolve("JPEGImages").resolve(name),
                    name,
                    listCategories(),
                    List.of(part.resolve(MASKS).resolve(name)),
                    video -> masks.readAnnotations(
                            video, object -> category(objects.path(Integer.toString(object))), cache));
        }

        List<String> listCategories() {
            return objects.valueStream()
                    .map(SequenceEntry::category)
                    .distinct()
                    .sorted()
                    .toList();
        }

        boolean hasAllMasks() {
            return objects.valueStream()
                    .flatMap(object -> object.path("frames").valueStream())
                    .allMatch(frame ->
                            Files.exists(part.resolve(MASKS).resolve(name).resolve(frame.asString("") + ".png")));
        }

        private static String category(JsonNode object) {
            return object.path("category").asString("object");
        }
    }

    @Override
    public String getId(Path directory) {
        return hasCompleteValidationSet(directory).isEmpty() ? "youtube-vos-held-out" : "youtube-vos";
    }

    @Override
    public String getTitle(Path directory) {
        return hasCompleteValidationSet(directory).isEmpty() ? "YouTube-VOS (held-out third of train)" : "YouTube-VOS";
    }

    @Override
    public String describeLayout() {
        return "YouTube-VOS: train/ with JPEGImages/, " + MASKS + "/ and " + META;
    }

    @Override
    public boolean matches(Path directory) {
        return Files.exists(directory.resolve("train").resolve(META));
    }

    @Override
    public DatasetIndex load(Path directory, int split, Cache cache) {
        List<SequenceEntry> train = readSequences(directory.resolve("train"));
        List<SequenceEntry> test = hasCompleteValidationSet(directory);
        if (test.isEmpty()) {
            Set<String> validationSources = StratifiedGroupSplitter.selectValidationSources(
                    train,
                    SequenceEntry::name,
                    SequenceEntry::listCategories,
                    StratifiedGroupSplitter.VALIDATION_FRACTION);
            test = train.stream()
                    .filter(clip -> validationSources.contains(clip.name()))
                    .toList();
            train = train.stream()
                    .filter(clip -> !validationSources.contains(clip.name()))
                    .toList();
        }
        return new DatasetIndex(
                train.stream().map(clip -> clip.toEntry(cache)).toList(),
                test.stream().map(clip -> clip.toEntry(cache)).toList());
    }

    private static List<SequenceEntry> hasCompleteValidationSet(Path directory) {
        Path valid = directory.resolve("valid");
        List<SequenceEntry> clips = Files.exists(valid.resolve(META)) ? readSequences(valid) : List.of();
        return clips.stream().allMatch(SequenceEntry::hasAllMasks) ? clips : List.of();
    }

    private static List<SequenceEntry> readSequences(Path part) {
        Path file = part.resolve(META);
        JsonNode videos;
        try {
            videos = new ObjectMapper().readTree(file.toFile()).path("videos");
        } catch (JacksonException failure) {
            throw new BadInputException(file, "cannot be read as JSON: " + failure.getOriginalMessage());
        }
        if (!videos.isObject()) {
            throw new BadInputException(file, "has no 'videos'");
        }
        Map<String, SequenceEntry> clips = new TreeMap<>();
        videos.forEachEntry((name, video) -> clips.put(name, new SequenceEntry(part, name, video.path("objects"))));
        return List.copyOf(clips.values());
    }
}
