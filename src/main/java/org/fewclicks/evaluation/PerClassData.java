package org.fewclicks.evaluation;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.fewclicks.annotation.Detection;
import org.fewclicks.geometry.Tube;

/** The truth and the detections of one class, video by video. */
final class PerClassData {
    /** Receives the truth and detections of one video. Either list may be empty. */
    interface Visitor {
        void visit(int video, List<Tube> truth, List<Detection> detections);
    }

    private final Int2ObjectMap<List<Tube>> truth = new Int2ObjectOpenHashMap<>();
    private final List<Detection> detections = new ArrayList<>();
    private final IntArrayList videos = new IntArrayList();
    private final IntArrayList startOffsets = new IntArrayList();

    /** Calls to both {@code add} methods must be grouped by video. */
    void add(int video, Tube tube) {
        beginVideo(video);
        truth.computeIfAbsent(video, key -> new ArrayList<>(1)).add(tube);
    }

    void add(int video, Detection detection) {
        beginVideo(video);
        detections.add(detection);
    }

    void forEachVideo(Visitor visitor) {
        for (int i = 0; i < videos.size(); i++) {
            int end = i + 1 < startOffsets.size() ? startOffsets.getInt(i + 1) : detections.size();
            int video = videos.getInt(i);
            visitor.visit(video, truth.getOrDefault(video, List.of()), detections.subList(startOffsets.getInt(i), end));
        }
    }

    /** Returns a copy with the {@code count} highest-scoring detections of each video. */
    PerClassData retainTopK(int count) {
        return filterDetections(ranked -> ranked.subList(0, Math.min(count, ranked.size())));
    }

    /** Returns a copy after the protocol's greedy non-maximum suppression of tubes. */
    PerClassData applyNms(Protocol protocol) {
        return filterDetections(ranked -> {
            List<Detection> kept = new ArrayList<>();
            FrameIndex index = new FrameIndex(protocol, List.of());
            for (Detection detection : ranked) {
                if (index.findMaxIou(detection.instance().tube()) <= protocol.nmsThreshold()) {
                    index.add(detection.instance().tube());
                    kept.add(detection);
                }
            }
            return kept;
        });
    }

    private PerClassData filterDetections(UnaryOperator<List<Detection>> selector) {
        PerClassData kept = new PerClassData();
        forEachVideo((video, tubes, videoDetections) -> {
            List<Detection> ranked = new ArrayList<>(videoDetections);
            ranked.sort(TieBreakers.BY_DESCENDING_SCORE);
            tubes.forEach(tube -> kept.add(video, tube));
            selector.apply(ranked).forEach(detection -> kept.add(video, detection));
        });
        return kept;
    }

    private void beginVideo(int video) {
        if (videos.isEmpty() || videos.topInt() != video) {
            videos.add(video);
            startOffsets.add(detections.size());
        }
    }
}
