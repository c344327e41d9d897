package org.fewclicks.evaluation;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.dataset.MaskFiles;

/**
 * True masks from a directory in the layout of {@link MaskFiles}, against which directories of predictions are scored.
 *
 * @param objectsByVideo the true objects of each scored video
 */
public record MaskInput(Path truthDirectory, SortedMap<String, List<MaskInstance>> objectsByVideo) {
    /**
     * Reads the true masks.
     *
     * @param videos those of {@code truthDirectory} that are scored
     */
    public static MaskInput read(Path truthDirectory, Collection<String> videos) {
        List<String> names = List.copyOf(videos);
        List<List<MaskInstance>> objects =
                Parallel.map("Reading masks", names, video -> MaskFiles.readTruth(truthDirectory, video));
        SortedMap<String, List<MaskInstance>> objectsByVideo = new TreeMap<>();
        IntStream.range(0, names.size()).forEach(index -> objectsByVideo.put(names.get(index), objects.get(index)));
        if (objects.stream().allMatch(List::isEmpty)) {
            throw new BadInputException(truthDirectory, "no mask of the scored videos shows an object");
        }
        return new MaskInput(truthDirectory, objectsByVideo);
    }

    /** Scores the masks under {@code directory}. A missing file or video counts as empty. */
    public ScoreSheet score(Path directory, List<Metric> metrics, Consumer<String> warnings) {
        List<String> videos = List.copyOf(objectsByVideo.keySet());
        List<MaskInstance> predicted =
                Parallel.map("Reading masks", videos, video -> readPredictions(directory, video)).stream()
                        .flatMap(List::stream)
                        .toList();
        NameConsistencyCheck.formatWarning(
                        directory + ": videos with fewer masks than the truth, whose missing ones count as empty",
                        videos.stream()
                                .filter(video -> countFiles(directory, video) < countFiles(truthDirectory, video))
                                .toList())
                .ifPresent(warnings);
        List<MaskInstance> truth =
                objectsByVideo.values().stream().flatMap(List::stream).toList();
        return new ScoreSheet(
                videos,
                truth.stream().map(MaskInstance::label).distinct().sorted().toList(),
                metrics,
                metrics.stream()
                        .map(new MaskEvaluation(videos, truth, predicted)::measure)
                        .toList());
    }

    private List<MaskInstance> readPredictions(Path directory, String video) {
        return Files.isDirectory(directory.resolve(video))
                ? MaskFiles.readPredictions(
                        directory.resolve(video),
                        objectsByVideo.getOrDefault(video, List.of()),
                        MaskFiles.listFrameNames(truthDirectory.resolve(video)))
                : List.of();
    }

    private static int countFiles(Path root, String video) {
        return Files.isDirectory(root.resolve(video))
                ? MaskFiles.listFrameNames(root.resolve(video)).size()
                : 0;
    }
}
