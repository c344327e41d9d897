package org.fewclicks.dataset;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.cache.Cache;

/** Opens the data set in a directory, detected by its layout, or the demo set if no directory is given. */
public final class Datasets {
    /** Tried in this order. */
    private static final List<DatasetReader> READERS = List.of(
            new JhmdbReader(),
            new DavisReader(),
            new YouTubeVosReader(),
            new UcfSportsReader(),
            new Ucf101Reader(),
            new Hollywood2TubesReader(),
            new CustomDatasetReader());

    /** The names of {@link Dataset}, and whether its videos are rendered. */
    public record Identity(
            @JsonProperty("id") String id,
            @JsonProperty("title") String title,
            @JsonProperty("synthetic") boolean synthetic) {
        /** Whether this is the data set {@code baseId}, or a partial copy, a subset or another split of it. */
        public boolean isDerivedFrom(String baseId) {
            return (id + "-").startsWith(baseId + "-");
        }

        private Identity withSuffix(String idSuffix, String titleSuffix) {
            return new Identity(id + "-" + idSuffix, title + ", " + titleSuffix, synthetic);
        }
    }

    private Datasets() {}

    public static Dataset open(Optional<Path> directory, DataSettings settings, Cache cache) {
        Identity identity = identify(directory, settings);
        if (directory.isEmpty()) {
            DatasetIndex demo = selectSubset(DemoSet.load(settings.demo(), cache), settings);
            return DatasetBuilder.build(
                    identity,
                    demo,
                    Optional.of(DemoSet.createPersonBoxes(settings.demo())),
                    Optional.empty(),
                    settings.evaluationSplit(),
                    cache);
        }
        Path root = directory.get();
        DatasetIndex index = loadIndex(root, settings, cache);
        return DatasetBuilder.build(
                identity,
                index,
                PrecomputedPersonDetections.findIn(root),
                ProposalFiles.findIn(root),
                settings.evaluationSplit(),
                cache);
    }

    /** Checks that the lists can be read, and that every file exists that {@link #open} would read. */
    public static void checkFiles(Path directory, DataSettings settings, Cache cache) {
        loadIndex(directory, settings, cache);
    }

    private static DatasetIndex loadIndex(Path directory, DataSettings settings, Cache cache) {
        DatasetIndex complete = findReader(directory).load(directory, settings.split(), cache);
        IndexValidator.requireDistinctNames(complete.getEntries());
        DatasetIndex index = selectSubset(complete, settings);
        IndexValidator.requireFiles(
                directory, settings.evaluationSplit() == EvaluationSplit.TEST ? index.getEntries() : index.train());
        return index;
    }

    private static DatasetIndex selectSubset(DatasetIndex index, DataSettings settings) {
        if (settings.trainVideosPerClass() > 0) {
            return SubsetSampler.sampleTrainingVideos(index, settings.trainVideosPerClass());
        }
        return settings.isSubset() ? SubsetSampler.sample(index, settings.videosPerClass()) : index;
    }

    /** The id of the complete data set of which {@code directory} holds all or a part. */
    public static String getBaseId(Optional<Path> directory) {
        return directory
                .map(root -> findReader(root).getBaseId(root))
                .orElseGet(() -> identify(directory).id());
    }

    /** Describes what made the person boxes in {@code directory}. Empty for the demo set, whose boxes are simulated. */
    public static List<String> listPersonDetectors(Optional<Path> directory) {
        return directory
                .map(root -> root.resolve(PrecomputedPersonDetections.FILE))
                .filter(Files::isRegularFile)
                .stream()
                .map(file -> "the person detector that wrote " + file.getFileName())
                .toList();
    }

    /** The identity under the default settings. */
    public static Identity identify(Optional<Path> directory) {
        return identify(directory, DataSettings.DEFAULT);
    }

    /** The identity that {@link #open} would give, without opening a video. Each selection of videos has its own id. */
    public static Identity identify(Optional<Path> directory, DataSettings settings) {
        return identify(directory, settings, List.of(settings.split()));
    }

    /** The identity of a run on all of {@code splitNumbers}, which replace {@code settings.split()}. */
    public static Identity identify(Optional<Path> directory, DataSettings settings, List<Integer> splitNumbers) {
        Identity identity;
        int splitCount = 1;
        if (directory.isPresent()) {
            DatasetReader reader = findReader(directory.get());
            identity = new Identity(reader.getId(directory.get()), reader.getTitle(directory.get()), false);
            splitCount = reader.getSplitCount();
        } else {
            Identity demo = new Identity("demo", "Demo set (synthetic)", true);
            identity = settings.demo() == DemoSize.FULL
                    ? demo
                    : demo.withSuffix(
                            NameLookup.toExternalName(settings.demo()), NameLookup.toExternalName(settings.demo()));
        }
        int maxSplit = Collections.max(splitNumbers);
        if (maxSplit > splitCount) {
            throw new BadInputException(identity.title() + " has no split " + maxSplit + ": it has only "
                    + (splitCount == 1 ? "one" : splitCount));
        }
        if (maxSplit > 1) {
            String noun = splitNumbers.size() == 1 ? "split" : "splits";
            List<String> numbers = splitNumbers.stream().map(String::valueOf).toList();
            identity = identity.withSuffix(noun + String.join("-", numbers), noun + " " + String.join(", ", numbers));
        }
        if (settings.isSubset()) {
            int count = settings.videosPerClass();
            identity = identity.withSuffix("subset" + count, count + " videos per class");
        }
        if (settings.trainVideosPerClass() > 0) {
            int count = settings.trainVideosPerClass();
            identity = identity.withSuffix("train" + count, count + " training videos per class");
        }
        return settings.evaluationSplit() == EvaluationSplit.VALIDATION
                ? identity.withSuffix("validation", "validation")
                : identity;
    }

    private static DatasetReader findReader(Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new BadInputException(
                    directory, Files.exists(directory) ? "is a file, not a directory" : "no such directory");
        }
        return READERS.stream()
                .filter(reader -> reader.matches(directory))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        directory,
                        "unknown layout. A data directory is one of these:"
                                + READERS.stream()
                                        .map(reader -> "\n  " + reader.describeLayout())
                                        .collect(joining())));
    }
}
