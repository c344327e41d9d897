package org.fewclicks.dataset;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.fewclicks.dataset.DatasetIndex.Entry;

/** Selects the development subset: a fixed number of videos per class, spread over source groups. */
final class SubsetSampler {
    private static final double TRAIN_FRACTION = 2.0 / 3;

    /** @param rank the number of videos with the same class and source that precede this one by name */
    private record RankedVideo(int rank, String name) {}

    private SubsetSampler() {}

    /** Two thirds of {@code videosPerClass}, rounded, come from the training videos and the rest from the test videos. */
    static DatasetIndex sample(DatasetIndex index, int videosPerClass) {
        int trainCount = (int) Math.round(TRAIN_FRACTION * videosPerClass);
        return new DatasetIndex(
                sample(index.train(), trainCount),
                sample(index.test(), videosPerClass - trainCount),
                index.timing(),
                index.grid());
    }

    /** Keeps all test videos. */
    static DatasetIndex sampleTrainingVideos(DatasetIndex index, int videosPerClass) {
        return new DatasetIndex(sample(index.train(), videosPerClass), index.test(), index.timing(), index.grid());
    }

    /**
     * For each class, selects the first video of every source, then the second of every source, and so on, in name
     * order. Videos without a class form a class of their own. A video is kept if any of its classes selects it.
     */
    private static List<Entry> sample(List<Entry> entries, int countPerClass) {
        Map<String, List<RankedVideo>> videosByClass = new HashMap<>();
        Map<List<String>, Integer> countsByClassAndSource = new HashMap<>();
        for (Entry entry : entries.stream().sorted(comparing(Entry::name)).toList()) {
            for (String label : entry.classes().isEmpty() ? List.of("") : entry.classes()) {
                int rank = countsByClassAndSource.merge(List.of(label, entry.source()), 1, Integer::sum) - 1;
                videosByClass.computeIfAbsent(label, _ -> new ArrayList<>()).add(new RankedVideo(rank, entry.name()));
            }
        }
        Set<String> selected = new HashSet<>();
        for (List<RankedVideo> videos : videosByClass.values()) {
            videos.stream()
                    .sorted(comparingInt(RankedVideo::rank).thenComparing(RankedVideo::name))
                    .limit(countPerClass)
                    .forEach(video -> selected.add(video.name()));
        }
        return entries.stream().filter(entry -> selected.contains(entry.name())).toList();
    }
}
