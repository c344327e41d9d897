package org.fewclicks.detection;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.video.VideoChunk;

/** Trains an {@link ActionClassifier} on a sample of the labeled windows. */
record ActionClassifierTrainer(TrackFeatures features, int seed) {
    // Windows beyond these counts are subsampled, so that memory does not grow with the amount of video.
    private static final int MAX_ACTION_WINDOWS = 4000;
    private static final int MAX_BACKGROUND_WINDOWS = 2000;
    private static final int MAX_REJECTED_WINDOWS = 1000;

    /** From this probability of a class that was not rejected, a rejected window may show that class. */
    private static final double MIN_OTHER_CLASS_PROBABILITY = 0.5;

    private record WindowExample(LabelAssigner.LabeledWindow window, ActionClassifier.TrainingExample example) {}

    /** The part of a shot that lies in one chunk. */
    private record ChunkShot(VideoChunk chunk, FrameInterval frames) {
        static ChunkShot of(LabelAssigner.LabeledWindow labeled) {
            TrackWindow window = labeled.window();
            return new ChunkShot(
                    window.chunk(),
                    window.chunk()
                            .shots()
                            .findShot(window.featureTracklet().tube().first()));
        }
    }

    /** @param labels sorted */
    ActionClassifier train(List<String> labels, List<LabelAssigner.LabeledWindow> windows) {
        List<LabelAssigner.LabeledWindow> sampledWindows = Stream.concat(
                        subsampleWindows(
                                windows.stream().filter(window -> window.label().isPresent()),
                                LabelAssigner.LabeledWindow::label,
                                MAX_ACTION_WINDOWS),
                        subsampleWindows(
                                windows.stream()
                                        .filter(window -> window.label().isEmpty()
                                                && window.rejectedLabels().isEmpty()),
                                LabelAssigner.LabeledWindow::isPresumed,
                                MAX_BACKGROUND_WINDOWS))
                .toList();
        Set<ChunkShot> actionShots = windows.stream()
                .filter(window -> window.label().isPresent())
                .map(ChunkShot::of)
                .collect(Collectors.toSet());
        List<ActionClassifier.TrainingExample> examples = UnlabeledInstanceFilter.removeUnlabeledInstances(
                extractExamples(sampledWindows, actionShots).stream()
                        .map(WindowExample::example)
                        .toList(),
                seed);
        ActionClassifier classifier = ActionClassifier.train(labels, examples, features.getDimension(), seed);
        List<ActionClassifier.TrainingExample> rejected = extractExamples(
                        subsampleWindows(
                                        windows.stream()
                                                .filter(window ->
                                                        !window.rejectedLabels().isEmpty()),
                                        LabelAssigner.LabeledWindow::rejectedLabels,
                                        MAX_REJECTED_WINDOWS)
                                .toList(),
                        actionShots)
                .stream()
                .filter(candidate -> !showsOtherClass(candidate, classifier))
                .map(WindowExample::example)
                .toList();
        return rejected.isEmpty()
                ? classifier
                : new ActionClassifier(
                        ActionClassifier.trainActionness(
                                Stream.concat(examples.stream(), rejected.stream())
                                        .toList(),
                                seed),
                        classifier.classModels(),
                        classifier.otherActivityOdds(),
                        classifier.calibrator());
    }

    /** A rejection denies only its own class, whereas background denies all. */
    private static boolean showsOtherClass(WindowExample rejected, ActionClassifier classifier) {
        List<String> labels = classifier.classModels().getLabels();
        float[] probabilities = classifier.predictProbabilities(rejected.example.vector(), true);
        return IntStream.range(0, labels.size())
                .anyMatch(i -> probabilities[i] >= MIN_OTHER_CLASS_PROBABILITY
                        && !rejected.window.rejectedLabels().contains(labels.get(i)));
    }

    /** Above {@code maxCount}, each group gets an equal quota. */
    private Stream<LabelAssigner.LabeledWindow> subsampleWindows(
            Stream<LabelAssigner.LabeledWindow> windows,
            Function<LabelAssigner.LabeledWindow, Object> groupKey,
            int maxCount) {
        Collection<List<LabelAssigner.LabeledWindow>> groups = windows.collect(
                        Collectors.groupingBy(groupKey, LinkedHashMap::new, Collectors.toList()))
                .values();
        int quota = groups.stream().mapToInt(List::size).sum() <= maxCount
                ? maxCount
                : Math.max(1, maxCount / groups.size());
        return groups.stream()
                .flatMap(group -> Arrays.stream(RandomStreams.sampleWithoutReplacement(
                                RandomStreams.createStream(seed, "windows"), group.size(), quota))
                        .sorted()
                        .mapToObj(group::get));
    }

    private List<WindowExample> extractExamples(List<LabelAssigner.LabeledWindow> windows, Set<ChunkShot> actionShots) {
        Map<VideoChunk, List<LabelAssigner.LabeledWindow>> windowsByChunk = windows.stream()
                .collect(Collectors.groupingBy(
                        labeled -> labeled.window().chunk(), LinkedHashMap::new, Collectors.toList()));
        return Parallel.map("Extracting features", List.copyOf(windowsByChunk.entrySet()), entry -> {
                    List<LabelAssigner.LabeledWindow> group = entry.getValue();
                    List<BFloat16Vector> vectors = features.getVectors(
                            entry.getKey(),
                            group.stream()
                                    .map(LabelAssigner.LabeledWindow::window)
                                    .toList());
                    return IntStream.range(0, group.size())
                            .mapToObj(i -> new WindowExample(
                                    group.get(i),
                                    new ActionClassifier.TrainingExample(
                                            vectors.get(i),
                                            group.get(i)
                                                    .window()
                                                    .featureTracklet()
                                                    .score(),
                                            group.get(i).label(),
                                            group.get(i).isPresumed(),
                                            !actionShots.contains(ChunkShot.of(group.get(i))),
                                            entry.getKey().video().key())))
                            .toList();
                })
                .stream()
                .flatMap(List::stream)
                .toList();
    }
}
