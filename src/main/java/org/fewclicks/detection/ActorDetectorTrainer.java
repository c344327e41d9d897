package org.fewclicks.detection;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.fewclicks.actors.SegmentationActorDetector;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.FrameWeighting;
import org.fewclicks.labeling.InterpolatedPseudoLabels;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.InstanceRegion;
import org.fewclicks.nn.SegmentationModel;
import org.fewclicks.nn.SegmentationTrainer;
import org.fewclicks.nn.TrainingTargets;
import org.fewclicks.video.VideoChunk;

/**
 * Trains a {@link SegmentationActorDetector} in two rounds: on the pseudo-labels of {@link PseudoLabelGenerator}, then
 * on its own tracklets that match the annotations.
 */
record ActorDetectorTrainer(DetectorSettings settings, Cache cache, int seed) {
    /** The time on each side of an annotated frame whose frames are training targets in round 1. */
    private static final double INITIAL_TARGET_SECONDS = 0.4;

    /** The same for round 2. */
    private static final double MINED_TARGET_SECONDS = 1.35;

    /** An actor is assumed to be visible for this time on each side of an annotation without an extent. */
    private static final double VISIBLE_SECONDS = 2;

    /** @param tubes the pseudo-label of each annotation */
    private record PseudoLabeledChunk(VideoChunk chunk, List<WeakAnnotation> annotations, List<Tube> tubes) {}

    SegmentationActorDetector train(List<AnnotatedChunk> chunks) {
        List<PseudoLabeledChunk> initialLabels =
                Parallel.map("Generating pseudo-labels", chunks, this::generatePseudoLabels);
        SegmentationTrainer trainer = new SegmentationTrainer(
                SegmentationActorDetector.prepareInputs(
                        chunks.stream().map(AnnotatedChunk::chunk).toList(), settings.getZoomedTrajectories(), cache),
                cache);
        SegmentationModel model = trainer.train(
                SegmentationActorDetector.createUntrainedModel(seed),
                createTargets(initialLabels, INITIAL_TARGET_SECONDS),
                settings.networkSteps(),
                seed);
        if (settings.isEnabled(Ablation.MINING)) {
            TrackingPipeline tracking =
                    new TrackingPipeline(new SegmentationActorDetector(model), settings.createTracker());
            List<PseudoLabeledChunk> minedLabels =
                    Parallel.map("Mining tracks", initialLabels, labeled -> minePseudoLabels(labeled, tracking));
            model = trainer.train(
                    model, createTargets(minedLabels, MINED_TARGET_SECONDS), settings.networkSteps(), seed);
        }
        return new SegmentationActorDetector(model);
    }

    private PseudoLabeledChunk generatePseudoLabels(AnnotatedChunk annotated) {
        ChunkContext context = createContext(annotated.chunk());
        return new PseudoLabeledChunk(
                annotated.chunk(),
                annotated.annotations(),
                annotated.annotations().stream()
                        .map(annotation -> PseudoLabelGenerator.generateTube(annotation, context))
                        .toList());
    }

    /** Replaces each pseudo-label with the best-matching tracklet, if there is one. */
    private PseudoLabeledChunk minePseudoLabels(PseudoLabeledChunk initial, TrackingPipeline tracking) {
        ChunkContext context = createContext(initial.chunk);
        List<Tracklet> tracklets = tracking.trackChunk(context).tracklets();
        List<Tube> tubes = new ArrayList<>();
        for (int i = 0; i < initial.annotations.size(); i++) {
            WeakAnnotation annotation = initial.annotations.get(i);
            Tube initialTube = initial.tubes.get(i);
            PseudoLabelGenerator generator =
                    new PseudoLabelGenerator(annotation, context.getVideo().size(), context.getSalientTrajectories());
            tubes.add(tracklets.stream()
                    .map(Tracklet::tube)
                    .filter(tube -> annotation.computeMatchScore(tube) > AnnotationMatcher.MIN_MATCH_SCORE)
                    .max(Comparator.comparingDouble(annotation::computeMatchScore))
                    .map(tube -> generator.alignToAnnotation(tube.interpolate(initialTube.first(), initialTube.last())))
                    .orElse(initialTube));
        }
        return new PseudoLabeledChunk(initial.chunk, initial.annotations, tubes);
    }

    private ChunkContext createContext(VideoChunk chunk) {
        return settings.createContext(chunk, cache);
    }

    /** The frames within {@code radiusSeconds} of an annotated frame, each with every instance that may be visible on it. */
    private static TrainingTargets createTargets(List<PseudoLabeledChunk> chunks, double radiusSeconds) {
        Map<FrameId, List<InstanceRegion>> regionsByFrame = new LinkedHashMap<>();
        for (int chunkIndex = 0; chunkIndex < chunks.size(); chunkIndex++) {
            PseudoLabeledChunk labeled = chunks.get(chunkIndex);
            for (int frame : selectTargetFrames(labeled, radiusSeconds)) {
                regionsByFrame.put(new FrameId(chunkIndex, frame), listRegions(labeled, frame));
            }
        }
        CacheKey key = CacheKey.of(regionsByFrame.values().stream()
                .map(regions ->
                        CacheKey.of(regions.stream().map(InstanceRegion::box).toList()))
                .toList());
        int[] frameCounts = chunks.stream()
                .mapToInt(labeled -> labeled.chunk.video().frameCount())
                .toArray();
        LabeledFramePool pool = LabeledFramePool.createEmpty(key, frameCounts)
                .withLabels(
                        List.copyOf(regionsByFrame.keySet()),
                        frame -> Objects.requireNonNull(regionsByFrame.get(frame)));
        return new InterpolatedPseudoLabels(pool, FrameWeighting.MASKING, 1);
    }

    private static int[] selectTargetFrames(PseudoLabeledChunk labeled, double radiusSeconds) {
        BitSet frames = new BitSet();
        for (WeakAnnotation annotation : labeled.annotations) {
            for (FramePoint point : annotation.points()) {
                FrameInterval range = findNearbyFrames(labeled.chunk, annotation, point.frame(), radiusSeconds);
                frames.set(range.first(), range.last() + 1);
            }
        }
        return frames.stream().toArray();
    }

    /** The frames within {@code radiusSeconds} of {@code frame}, in its shot and in the extent of {@code annotation}. */
    private static FrameInterval findNearbyFrames(
            VideoChunk chunk, WeakAnnotation annotation, int frame, double radiusSeconds) {
        int radius = chunk.toFrameCount(radiusSeconds);
        FrameInterval nearby = new FrameInterval(Math.max(0, frame - radius), frame + radius)
                .intersect(chunk.shots().findShot(frame));
        return annotation.extent().map(nearby::intersect).orElse(nearby);
    }

    private static List<InstanceRegion> listRegions(PseudoLabeledChunk labeled, int frame) {
        List<InstanceRegion> regions = new ArrayList<>();
        for (int i = 0; i < labeled.annotations.size(); i++) {
            WeakAnnotation annotation = labeled.annotations.get(i);
            int nearestFrame = Math.clamp(
                    frame,
                    annotation.points().getFirst().frame(),
                    annotation.points().getLast().frame());
            if (findNearbyFrames(labeled.chunk, annotation, nearestFrame, VISIBLE_SECONDS)
                    .contains(frame)) {
                Box box = labeled.tubes.get(i).interpolateBox(frame);
                regions.add(InstanceRegion.of(
                        Integer.toString(i), box, labeled.chunk.video().size()));
            }
        }
        return regions;
    }
}
