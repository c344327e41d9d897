package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.geometry.Box;

/**
 * Links boxes that were drawn as separate shapes, without a track, into sparse tracks. Each box continues the nearest
 * track of its label that an actor could have moved from.
 */
final class ShapeLinker {
    private static final int MAX_GAP_FRAMES = 300;

    /** In box sizes: the allowed distance is 1 plus this much per frame. */
    private static final double MAX_SPEED = 0.25;

    /** Bounds the quadratic cost of matching. */
    private static final int MAX_OPEN_TRACKS = 200;

    /** @param id becomes the track's id if this shape is its first */
    record Shape(String video, String label, String id, Optional<AnnotatedTrack.Actor> actor, int frame, Box box) {}

    private record Candidate(List<Shape> chain, int shapeIndex, double distance) {}

    private ShapeLinker() {}

    /** Returns the shapes of each track, in ascending order of frame. */
    static List<List<Shape>> link(List<Shape> shapes) {
        Map<List<String>, NavigableMap<Integer, List<Shape>>> groups = new LinkedHashMap<>();
        shapes.forEach(shape -> groups.computeIfAbsent(List.of(shape.video, shape.label), _ -> new TreeMap<>())
                .computeIfAbsent(shape.frame, _ -> new ArrayList<>())
                .add(shape));
        List<List<Shape>> chains = new ArrayList<>();
        for (NavigableMap<Integer, List<Shape>> shapesByFrame : groups.values()) {
            List<List<Shape>> openChains = new ArrayList<>();
            shapesByFrame.forEach((frame, frameShapes) -> {
                openChains.removeIf(chain -> frame - chain.getLast().frame > MAX_GAP_FRAMES);
                openChains
                        .subList(0, Math.max(0, openChains.size() - MAX_OPEN_TRACKS))
                        .clear();
                BitSet linked = extendChains(openChains, frameShapes);
                IntStream.range(0, frameShapes.size())
                        .filter(i -> !linked.get(i))
                        .forEach(i -> {
                            chains.add(new ArrayList<>(List.of(frameShapes.get(i))));
                            openChains.add(chains.getLast());
                        });
            });
        }
        return chains;
    }

    /** Matches greedily by distance, and returns the indices of the matched shapes, which are all on one frame. */
    private static BitSet extendChains(List<List<Shape>> chains, List<Shape> shapes) {
        List<Candidate> candidates = new ArrayList<>();
        for (List<Shape> chain : chains) {
            Shape previous = chain.getLast();
            for (int i = 0; i < shapes.size(); i++) {
                Shape shape = shapes.get(i);
                double boxSize = Math.sqrt(Math.max(previous.box.area(), shape.box.area()));
                double distance = previous.box.center().distanceTo(shape.box.center());
                if (distance <= boxSize * (1 + MAX_SPEED * (shape.frame - previous.frame))) {
                    candidates.add(new Candidate(chain, i, distance));
                }
            }
        }
        candidates.sort(Comparator.comparingDouble(Candidate::distance));
        BitSet linked = new BitSet();
        for (Candidate candidate : candidates) {
            Shape shape = shapes.get(candidate.shapeIndex);
            if (!linked.get(candidate.shapeIndex) && candidate.chain.getLast().frame < shape.frame) {
                candidate.chain.add(shape);
                linked.set(candidate.shapeIndex);
            }
        }
        return linked;
    }
}
