package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.geometry.Box;

/** Groups single boxes, in any order, into tracks. */
final class BoxRowCollector {
    record TrackKey(String video, String label, String id) {}

    private record Row(Box box, BoxSource source, double score) {}

    private final ParseContext context;
    private final Map<TrackKey, SortedMap<Integer, Row>> tracks = new LinkedHashMap<>();

    BoxRowCollector(ParseContext context) {
        this.context = context;
    }

    /** @param location the position in the file, for the error about a second box on {@code frame} */
    void add(String location, TrackKey key, int frame, Box box, BoxSource source, double score) {
        context.reserveBoxes(1);
        context.checkScore(location, score);
        if (tracks.computeIfAbsent(key, _ -> new TreeMap<>()).put(frame, new Row(box, source, score)) != null) {
            throw context.createError(
                    location,
                    "duplicate: track '" + key.id() + "' of '" + key.label() + "' in video '" + key.video()
                            + "' already has a box on this frame");
        }
    }

    /** Returns tracks of unknown extent, in order of first appearance. */
    List<AnnotatedTrack> buildTracks() {
        List<AnnotatedTrack> built = new ArrayList<>();
        tracks.forEach((key, rows) -> {
            TrackBoxes.Builder boxes = new TrackBoxes.Builder();
            rows.forEach((frame, row) -> boxes.add(frame, row.box(), row.source(), row.score()));
            built.add(AnnotatedTrack.of(key.video(), key.label(), key.id()).withBoxes(boxes.build()));
        });
        return built;
    }

    List<Detection> buildDetections() {
        return buildTracks().stream()
                .flatMap(track -> track.toDetection().stream())
                .toList();
    }
}
