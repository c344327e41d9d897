package org.fewclicks.detection;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.actors.TokenActorDetector;
import org.fewclicks.base.EvenSampler;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.chunk.TokenSequence;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.ClickedObjectFinder;
import org.fewclicks.nn.ActorHead;
import org.fewclicks.nn.ActorHeadTrainer;
import org.fewclicks.nn.ScoredBox;
import org.fewclicks.nn.pretrained.PretrainedNetworks;
import org.fewclicks.video.VideoChunk;

/**
 * Trains a {@link TokenActorDetector} on a few sampled frames of each instance. Their boxes are those of the object under a click, or else
 * those that {@link PseudoLabelGenerator} estimates from motion. Drawn boxes are used if most instances have them. A
 * minority would teach the head two kinds of box, so {@link BoxCorrection} learns from them instead.
 */
record TokenActorDetectorTrainer(DetectorSettings settings, PretrainedNetworks networks, Cache cache, int seed) {
    /** The most frames of one instance on which the object detector runs. */
    private static final int MAX_CLICK_FRAME_COUNT = 3;

    /** The most training frames of an instance with boxes. */
    private static final int MAX_BOX_FRAME_COUNT = 6;

    /** The target score of an object like the clicked one. It may be a bystander, or an actor who was not clicked here. */
    private static final double SIMILAR_OBJECT_SCORE = 0.4;

    /** More chunks are subsampled, so that memory does not grow with the number of labels. */
    private static final int MAX_CHUNK_COUNT = 2000;

    /** @param boxesByFrame in fractions of the frame, on sampled frames */
    private record ChunkTargets(VideoChunk chunk, NavigableMap<Integer, List<ScoredBox>> boxesByFrame) {}

    TokenActorDetector train(List<AnnotatedChunk> chunks) {
        List<ChunkTargets> targets = createTargets(chunks);
        CacheKey key = CacheKey.of(
                TokenActorDetectorTrainer.class,
                networks.backbone().getCacheKey(),
                targets.stream()
                        .map(target ->
                                CacheKey.of(target.chunk.video().key(), target.chunk.shots(), target.boxesByFrame))
                        .toList(),
                settings.networkSteps(),
                settings.zoom(),
                seed);
        float[] parameters = cache.get(
                "networks",
                key,
                new Codec<>(BinaryWriter::putFloats, BinaryReader::getFloats),
                () -> ActorHeadTrainer.trainParameters(
                        targets.stream().flatMap(this::loadExamples).toList(),
                        settings.networkSteps(),
                        RandomStreams.createStream(seed, "actor head")));
        return new TokenActorDetector(networks.backbone(), new ActorHead(key, parameters));
    }

    /** Fills the cache with the object detector's output for {@code chunks}. */
    void precomputeObjects(List<AnnotatedChunk> chunks) {
        createTargets(chunks);
    }

    private List<ChunkTargets> createTargets(List<AnnotatedChunk> chunks) {
        List<AnnotatedChunk> sampledChunks = Arrays.stream(RandomStreams.sampleWithoutReplacement(
                        RandomStreams.createStream(seed, "head chunks"), chunks.size(), MAX_CHUNK_COUNT))
                .sorted()
                .mapToObj(chunks::get)
                .toList();
        Map<Boolean, Long> counts = chunks.stream()
                .flatMap(chunk -> chunk.annotations().stream())
                .collect(Collectors.partitioningBy(
                        annotation -> annotation.boxes().isPresent(), Collectors.counting()));
        boolean useDrawnBoxes = counts.getOrDefault(true, 0L) >= counts.getOrDefault(false, 0L);
        return Parallel.map("Finding the clicked actors", sampledChunks, chunk -> createTargets(chunk, useDrawnBoxes));
    }

    private ChunkTargets createTargets(AnnotatedChunk annotated, boolean useDrawnBoxes) {
        ChunkContext context = createContext(annotated.chunk());
        List<InstanceBoxes> instances = annotated.annotations().stream()
                .map(annotation -> estimateBoxes(annotation, context, useDrawnBoxes))
                .toList();
        Size size = context.getVideo().size();
        NavigableMap<Integer, List<ScoredBox>> boxesByFrame = new TreeMap<>();
        for (InstanceBoxes instance : instances) {
            for (int i = 0; i < instance.tube.length(); i++) {
                int frame = instance.tube.frame(i);
                List<Box> actors = instances.stream()
                        .map(InstanceBoxes::tube)
                        .filter(tube -> FrameInterval.of(tube).contains(frame))
                        .map(tube -> tube.interpolateBox(frame))
                        .toList();
                boxesByFrame.put(
                        frame,
                        Stream.concat(
                                        actors.stream().map(box -> new ScoredBox(box, 1)),
                                        instance.similarBoxes.getOrDefault(frame, List.of()).stream()
                                                .map(box -> new ScoredBox(box, SIMILAR_OBJECT_SCORE)))
                                .map(target -> new ScoredBox(
                                        target.box().clampToFrame(size).scaled(1.0 / size.width(), 1.0 / size.height()),
                                        target.score()))
                                .toList());
            }
        }
        return new ChunkTargets(annotated.chunk(), boxesByFrame);
    }

    /** An instance's boxes on some of the sampled frames, and those of similar objects on these frames. */
    private record InstanceBoxes(Tube tube, Map<Integer, List<Box>> similarBoxes) {}

    private InstanceBoxes estimateBoxes(WeakAnnotation annotation, ChunkContext context, boolean useDrawnBoxes) {
        int middleFrame =
                annotation.points().get(annotation.points().size() / 2).frame();
        TokenSequence tokens = context.getShotTokens(networks.backbone(), middleFrame);
        FrameInterval shot = context.getChunk().shots().findShot(middleFrame);
        NavigableMap<Integer, FramePoint> nearestPoints = selectNearestPoints(
                annotation.points().stream()
                        .filter(point -> shot.contains(point.frame()))
                        .toList(),
                tokens);
        NavigableMap<Integer, Box> boxes = new TreeMap<>();
        if (useDrawnBoxes && annotation.boxes().isPresent()) {
            for (int sample : EvenSampler.selectEvenly(nearestPoints.keySet(), MAX_BOX_FRAME_COUNT)) {
                int frame = tokens.frames().get(sample);
                boxes.put(frame, annotation.boxes().get().interpolateBox(frame));
            }
            return new InstanceBoxes(toTube(boxes), Map.of());
        }
        Map<Integer, List<Box>> similarBoxes = new HashMap<>();
        List<Integer> samples = EvenSampler.selectEvenly(nearestPoints.keySet(), MAX_CLICK_FRAME_COUNT);
        List<Integer> adjacentFrames = IntStream.of(samples.getFirst() - 1, samples.getFirst() + 1)
                .filter(sample -> samples.size() == 1
                        && sample >= 0
                        && sample < tokens.frames().size())
                .mapToObj(tokens.frames()::get)
                .toList();
        networks.objectDetector()
                .filter(_ -> settings.isEnabled(Ablation.OBJECT_DETECTOR))
                .map(detector -> new ClickedObjectFinder(
                        detector, context.getChunk().source().zoom(), cache))
                .ifPresent(finder -> samples.forEach(sample -> {
                    Point click =
                            Objects.requireNonNull(nearestPoints.get(sample)).point();
                    finder.findBoxes(context.getVideo(), tokens.frames().get(sample), click, adjacentFrames)
                            .forEach((frame, box) -> {
                                boxes.put(frame, box);
                                similarBoxes.put(frame, finder.findSimilarBoxes(context.getVideo(), frame, click, box));
                            });
                }));
        if (boxes.isEmpty()) {
            Tube estimate = PseudoLabelGenerator.generateTube(
                    new WeakAnnotation(annotation.label(), annotation.points(), Optional.empty(), annotation.extent()),
                    context);
            Stream.concat(samples.stream().map(tokens.frames()::get), adjacentFrames.stream())
                    .forEach(frame -> boxes.put(frame, estimate.interpolateBox(frame)));
        }
        return new InstanceBoxes(toTube(boxes), similarBoxes);
    }

    /** For each sample that is the nearest one to some point, the point that is nearest to it. */
    private static NavigableMap<Integer, FramePoint> selectNearestPoints(
            List<FramePoint> allPoints, TokenSequence tokens) {
        NavigableMap<Integer, FramePoint> points = new TreeMap<>();
        for (FramePoint point : allPoints) {
            int sample = tokens.findNearestSample(point.frame());
            int frame = tokens.frames().get(sample);
            points.merge(
                    sample,
                    point,
                    BinaryOperator.minBy(Comparator.comparingInt(other -> Math.abs(other.frame() - frame))));
        }
        return points;
    }

    private static Tube toTube(NavigableMap<Integer, Box> boxes) {
        Tube.Builder tube = new Tube.Builder();
        boxes.forEach(tube::add);
        return tube.build();
    }

    private Stream<ActorHeadTrainer.Example> loadExamples(ChunkTargets targets) {
        ChunkContext context = createContext(targets.chunk);
        int zoom = targets.chunk.source().zoom();
        SplittableRandom random = RandomStreams.createStream(
                seed, "head windows", targets.chunk.video().key());
        return targets.boxesByFrame.entrySet().stream().flatMap(entry -> {
            TokenSequence tokens = context.getShotTokens(networks.backbone(), entry.getKey());
            ActorHeadTrainer.Example example = new ActorHeadTrainer.Example(
                    ActorHead.Input.of(tokens.grids(), tokens.findNearestSample(entry.getKey())), entry.getValue());
            return zoom == 1 ? Stream.of(example) : example.cropWindows(zoom, random).stream();
        });
    }

    private ChunkContext createContext(VideoChunk chunk) {
        return settings.createContext(chunk, cache);
    }
}
