package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.format.pickle.PickleValue;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;

/** Parses ACT's ground truth: frames count from 1, and corners are inclusive. */
final class ActPickle {
    /**
     * A key that other loaders ignore. It mirrors {@code gttubes}, with a tuple for each tube: the track id, and a row
     * for each box of its index in {@link #SOURCES} and its score.
     */
    static final String TUBE_INFO_KEY = "tube_info";

    static final List<BoxSource> SOURCES = List.of(BoxSource.DRAWN, BoxSource.INTERPOLATED, BoxSource.FILLED);

    private static final Pattern MULTISPORTS_VIDEO =
            Pattern.compile("(aerobic_gymnastics|basketball|football|volleyball)/v_.+_c\\d{3}");

    private final ParseContext context;
    private final List<String> classes;
    private final int cornerOffset;

    private ActPickle(PickleValue pickle) {
        context = new ParseContext(pickle.file());
        classes = readStrings(pickle.get("labels"));
        cornerOffset = getCornerOffset(pickle.get("gttubes").asDict().keySet());
    }

    static AnnotationSet read(PickleValue pickle) {
        return new ActPickle(pickle).readAll(pickle);
    }

    /** Returns the pixels to add to {@code x2} and {@code y2}: 0 for MultiSports, whose corners are continuous, else 1. */
    static int getCornerOffset(Collection<String> videos) {
        return videos.stream().allMatch(MULTISPORTS_VIDEO.asMatchPredicate()) ? 0 : 1;
    }

    /** Returns the element of {@code classes} whose index is the dict key {@code key}. */
    static String getClassName(ParseContext context, String location, String key, List<String> classes) {
        int index = key.matches("\\d{1,9}") ? Integer.parseInt(key) : classes.size();
        if (index >= classes.size()) {
            throw context.createError(
                    location, "the class index must be from 0 to " + (classes.size() - 1) + ", got " + key);
        }
        return classes.get(index);
    }

    private AnnotationSet readAll(PickleValue pickle) {
        classes.forEach(context::addClass);
        pickle.get("gttubes")
                .asDict()
                .forEach((video, tubesByClass) -> readVideo(
                        video,
                        tubesByClass,
                        pickle.hasKey(TUBE_INFO_KEY)
                                ? pickle.get(TUBE_INFO_KEY).get(video).asDict()
                                : Map.of()));
        if (pickle.hasKey("nframes")) {
            pickle.get("nframes")
                    .asDict()
                    .forEach((video, count) -> context.setFrameCount(
                            video, context.checkCount(count.location(), "the frame count", count.asNumber())));
        }
        if (pickle.hasKey("resolution")) {
            pickle.get("resolution").asDict().forEach((video, resolution) -> {
                List<PickleValue> sides = resolution.asTuple(2, "(height, width)");
                context.setSize(
                        video,
                        context.checkSize(
                                resolution.location(),
                                sides.get(1).asNumber(),
                                sides.get(0).asNumber()));
            });
        }
        if (pickle.hasKey("train_videos") && pickle.hasKey("test_videos")) {
            List<PickleValue> train = pickle.get("train_videos").asList();
            List<PickleValue> test = pickle.get("test_videos").asList();
            boolean unsplit = test.size() == 1 && test.getFirst().asList().isEmpty();
            for (int i = 0; !unsplit && i < Math.min(train.size(), test.size()); i++) {
                context.addSplit(new AnnotationSet.Split(readStrings(train.get(i)), readStrings(test.get(i))));
            }
        }
        return context.build();
    }

    private void readVideo(String video, PickleValue tubesByClass, Map<String, PickleValue> infoByClass) {
        BoxRowCollector collector = new BoxRowCollector(context);
        Map<BoxRowCollector.TrackKey, List<FrameInterval>> extents = new HashMap<>();
        tubesByClass.asDict().forEach((classKey, list) -> {
            String label = getClassName(context, list.location(), classKey, classes);
            List<PickleValue> arrays = list.asList();
            context.reserveBoxes(1 + (long) ParseContext.TUBE_COST_IN_BOXES * arrays.size());
            Optional<List<PickleValue>> infos = Optional.ofNullable(infoByClass.get(classKey))
                    .map(info -> info.asTuple(arrays.size(), "a list with an entry for each tube"));
            for (int i = 0; i < arrays.size(); i++) {
                String location = arrays.get(i).location();
                double[][] rows = arrays.get(i).asMatrix(5);
                if (rows.length == 0) {
                    continue;
                }
                Tube tube = context.toTube(location, rows, 1, cornerOffset);
                List<PickleValue> info = infos.isPresent() ? infos.get().get(i).asTuple(2, "(id, sources)") : List.of();
                var key = new BoxRowCollector.TrackKey(
                        video,
                        label,
                        info.isEmpty()
                                ? Integer.toString(extents.size())
                                : info.getFirst().asText());
                extents.computeIfAbsent(key, _ -> new ArrayList<>()).addAll(FrameInterval.findRuns(tube));
                addBoxes(
                        collector,
                        location,
                        key,
                        tube,
                        info.isEmpty() ? new double[0][] : info.getLast().asMatrix(2));
            }
        });
        for (AnnotatedTrack track : collector.buildTracks()) {
            context.addTrack(track.withExtent(
                    extents.getOrDefault(new BoxRowCollector.TrackKey(video, track.label(), track.id()), List.of())));
        }
    }

    /** @param sources a row of source index and score for each box; no rows if all boxes are drawn */
    private void addBoxes(
            BoxRowCollector collector, String location, BoxRowCollector.TrackKey key, Tube tube, double[][] sources) {
        double[] drawn = {0, 1};
        for (int i = 0; i < tube.length(); i++) {
            double[] row = i < sources.length ? sources[i] : drawn;
            if ((sources.length > 0 && sources.length != tube.length()) || !(row[0] >= 0 && row[0] < SOURCES.size())) {
                throw context.createError(
                        location, "does not match its entry in '" + TUBE_INFO_KEY + "'; delete that key");
            }
            collector.add(location, key, tube.frame(i), tube.box(i), SOURCES.get((int) row[0]), row[1]);
        }
    }

    private List<String> readStrings(PickleValue list) {
        List<PickleValue> items = list.asList();
        context.reserveBoxes(items.size());
        return items.stream().map(PickleValue::asString).toList();
    }
}
