package org.fewclicks.evaluation;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.GroundTruth;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.VideoFrame;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/**
 * Truth and detections from two files, reduced step by step to what a benchmark scores.
 *
 * @param source the whole truth file
 * @param videos the scored videos, with or without an action
 * @param truth the scored part of {@code source}
 */
public record EvaluationInput(
        GroundTruth source, Set<String> videos, List<Instance> truth, List<Detection> detections) {
    /** One of the two files. */
    public enum InputKind {
        @ExternalName("truth")
        TRUTH,
        @ExternalName("detections")
        DETECTIONS
    }

    /** Starts with every video that {@code source} names. */
    public static EvaluationInput of(GroundTruth source, List<Detection> detections) {
        Set<String> videos = new TreeSet<>(source.annotations().getVideoNames());
        for (AnnotationSet.Split split : source.annotations().splits()) {
            videos.addAll(split.train());
            videos.addAll(split.test());
        }
        return new EvaluationInput(source, videos, source.annotations().getBoxes(), detections);
    }

    /** Adds 1 to {@code x2} and {@code y2} in a file that was saved with inclusive corners. */
    public EvaluationInput convertInclusiveCorners(InputKind kind) {
        return kind == InputKind.TRUTH
                ? new EvaluationInput(
                        source,
                        videos,
                        truth.stream().map(EvaluationInput::addInclusivePixel).toList(),
                        detections)
                : new EvaluationInput(
                        source,
                        videos,
                        truth,
                        detections.stream()
                                .map(detection ->
                                        new Detection(addInclusivePixel(detection.instance()), detection.scores()))
                                .toList());
    }

    public EvaluationInput retainLabels(Set<String> labels) {
        return filterInstances(videos, instance -> labels.contains(instance.label()));
    }

    public EvaluationInput excludeKeyframes(Set<VideoFrame> excluded) {
        BoxFilters.BoxPredicate isScored =
                (instance, index) -> !excluded.contains(BoxFilters.getVideoFrame(instance, index));
        return new EvaluationInput(
                source,
                videos,
                BoxFilters.filterTruth(truth, isScored),
                BoxFilters.filterDetections(detections, isScored));
    }

    /**
     * Applies the rules of {@code protocol}, and rejects input whose score would be meaningless.
     *
     * @param topK the number of detections that AUC keeps per class and video
     */
    public Evaluation createEvaluation(Protocol protocol, int topK, FrameSelection frames, Consumer<String> warnings) {
        boolean annotatedOnly =
                frames == FrameSelection.ANNOTATED || (frames == FrameSelection.AUTO && !protocol.hasTubes());
        Set<String> detectedVideos = collectDetectedNames(Instance::video);
        EvaluationInput scored = checkNames(detectedVideos, protocol, annotatedOnly, warnings);
        if (frames == FrameSelection.AUTO && protocol.hasTubes()) {
            SparseTruthCheck.validate(source.annotations().tracks(), scored.detections);
        }
        List<Detection> boxes = protocol.getMaxDetectionsPerFrame().isPresent()
                ? BoxFilters.retainTopPerFrame(
                        scored.detections, protocol.getMaxDetectionsPerFrame().getAsInt())
                : scored.detections;
        TruthCoverage coverage = new TruthCoverage(source, annotatedOnly, protocol);
        List<Detection> judgedBoxes = coverage.removeUnjudgedBoxes(boxes);
        reportRemovedBoxes("beyond the protocol's limit for one frame", scored.detections, boxes, warnings);
        reportRemovedBoxes("on frames that are not annotated, or in ignored regions", boxes, judgedBoxes, warnings);
        if (judgedBoxes.isEmpty() && !boxes.isEmpty()) {
            Instance example = boxes.getFirst().instance();
            throw new BadInputException("no detection is on an annotated frame; the first is on frame "
                    + example.tube().first() + " of video '" + example.video() + "'");
        }
        return new Evaluation(
                Stream.concat(videos.stream(), detectedVideos.stream())
                        .distinct()
                        .toList(),
                scored.truth,
                judgedBoxes,
                scored.createTubeSupplier(coverage, warnings),
                protocol,
                topK);
    }

    /** Whether the detections are tubes, but the truth has no links between its boxes to compare them with. */
    public boolean lacksTruthTubes() {
        return !hasTubes(truth.stream()) && hasTubes(detections.stream().map(Detection::instance));
    }

    EvaluationInput retainVideos(Collection<String> scoredVideos, Predicate<String> videoFilter) {
        return filterInstances(new TreeSet<>(scoredVideos), instance -> videoFilter.test(instance.video()));
    }

    Set<String> collectDetectedNames(Function<Instance, String> getName) {
        Set<String> names = new HashSet<>();
        detections.forEach(detection -> names.add(getName.apply(detection.instance())));
        return new TreeSet<>(names);
    }

    /** Validates the names, reports those that only one file has, and returns the input without excluded classes. */
    private EvaluationInput checkNames(
            Set<String> detectedVideos, Protocol protocol, boolean annotatedOnly, Consumer<String> warnings) {
        Set<String> labels = new TreeSet<>(truth.stream().map(Instance::label).toList());
        Set<String> detectedLabels = collectDetectedNames(Instance::label);
        Set<String> excludedNames = protocol.getExcludedClasses().stream()
                .map(NameConsistencyCheck::normalizeName)
                .collect(Collectors.toSet());
        Predicate<String> isExcluded = label -> excludedNames.contains(NameConsistencyCheck.normalizeName(label));
        List<String> excludedLabels = labels.stream().filter(isExcluded).toList();
        labels.removeIf(isExcluded);
        detectedLabels.removeIf(isExcluded);
        if (labels.isEmpty()) {
            throw new BadInputException("the truth has no boxes in the scored videos and classes");
        }
        NameConsistencyCheck byVideo = new NameConsistencyCheck("video", videos, detectedVideos);
        NameConsistencyCheck byLabel = new NameConsistencyCheck("label", labels, detectedLabels);
        byVideo.validate();
        byLabel.validate();
        Stream.of(
                        NameConsistencyCheck.formatWarning(
                                "classes that protocol '" + protocol.name() + "' does not score", excludedLabels),
                        byVideo.describeUnknown("videos that are not in the truth, whose detections "
                                + (annotatedOnly ? "are ignored" : "count as false")),
                        byLabel.describeUnknown(
                                "labels that are not in the truth, which no class of mAP or AUC counts"),
                        byVideo.describeUndetected("videos without any detection"),
                        byLabel.describeUndetected("classes without any detection"))
                .flatMap(Optional::stream)
                .forEach(warnings);
        return excludedLabels.isEmpty()
                ? this
                : filterInstances(videos, instance -> !excludedLabels.contains(instance.label()));
    }

    private Optional<Supplier<List<Detection>>> createTubeSupplier(TruthCoverage coverage, Consumer<String> warnings) {
        if (lacksTruthTubes()) {
            return Optional.of(() -> {
                throw new BadInputException("every track of the truth has one box, so there are no tubes to compare"
                        + " the detected ones with; give the truth track ids, or use --metric frame-map@0.5");
            });
        }
        if (!DetectionLinker.needsLinking(truth, detections)) {
            return Optional.empty();
        }
        return Optional.of(() -> {
            List<Detection> tubes = DetectionLinker.linkDetections(detections);
            warnings.accept("linked " + detections.size() + " per-frame detections into " + tubes.size()
                    + " tubes for the metrics of tubes");
            return coverage.removeUnjudgedBoxes(tubes);
        });
    }

    private static void reportRemovedBoxes(
            String reason, List<Detection> before, List<Detection> after, Consumer<String> warnings) {
        @SuppressWarnings("ReferenceEquality") // Saves two passes where no filter ran.
        long removedCount = before == after ? 0 : countBoxes(before) - countBoxes(after);
        if (removedCount > 0) {
            warnings.accept("detected boxes that are not scored, " + reason + ": " + removedCount);
        }
    }

    private static long countBoxes(List<Detection> detections) {
        return detections.stream()
                .mapToLong(detection -> detection.scores().length)
                .sum();
    }

    private static boolean hasTubes(Stream<Instance> instances) {
        return instances.anyMatch(instance -> instance.tube().length() > 1);
    }

    private EvaluationInput filterInstances(Set<String> scoredVideos, Predicate<Instance> filter) {
        return new EvaluationInput(
                source,
                scoredVideos,
                truth.stream().filter(filter).toList(),
                detections.stream()
                        .filter(detection -> filter.test(detection.instance()))
                        .toList());
    }

    private static Instance addInclusivePixel(Instance instance) {
        Tube tube = instance.tube().map(box -> new Box(box.x1(), box.y1(), box.x2() + 1, box.y2() + 1));
        return new Instance(instance.video(), instance.label(), instance.track(), tube);
    }
}
