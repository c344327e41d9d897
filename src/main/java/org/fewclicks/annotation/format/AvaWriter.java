package org.fewclicks.annotation.format;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.FrameTimeline;
import org.fewclicks.annotation.SparseTracks;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.pickle.PickleWriter;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;

/** Writes the boxes at whole seconds as AVA CSV, with the label map and the proposals that MMAction2 needs. */
final class AvaWriter {
    /** Loaders split rows at commas and unescape nothing, so a name must be neither quoted nor a formula. */
    private static final Pattern VIDEO_NAME = Pattern.compile("-[\\w-]+|[^-=+@',\"\\s][^,\"\\p{Cntrl}]*+(?<!\\s)");

    private record Row(String video, int second, Box box, String label, int person, double score) {
        String formatKeyframe() {
            return String.format(Locale.ROOT, "%s,%04d", video, second);
        }
    }

    private AvaWriter() {}

    static void write(Path file, AnnotationSet annotations, VideoMetadataProvider provider, WarningCollector warnings) {
        boolean scored = annotations.tracks().isEmpty();
        List<Row> rows = createRows(file, TrainingExports.listTracks(annotations), scored, provider, warnings);
        if (rows.isEmpty()) {
            throw new BadInputException(file, "AVA holds boxes at whole seconds, and the input has none");
        }
        AvaLabelMap labelMap = AvaLabelMap.assignIds(
                TrainingExports.listClasses(annotations), TrainingExports.hasModelLabeledBoxes(annotations));
        Path labelMapFile = AvaLabelMap.getSiblingPath(file);
        Path proposalsFile = file.resolveSibling(PathUtils.getBaseName(file) + "_proposals.pkl");
        List<Path> extraFiles = scored ? List.of(labelMapFile) : List.of(labelMapFile, proposalsFile);
        if (extraFiles.contains(file)) {
            throw new BadInputException(file, "is the name of the label map; end the name in .csv");
        }
        AtomicFiles.writeString(labelMapFile, labelMap.format());
        if (!scored) {
            AtomicFiles.write(proposalsFile, temporaryFile -> PickleWriter.write(temporaryFile, createProposals(rows)));
        }
        AtomicFiles.write(file, temporaryFile -> writeRows(temporaryFile, rows, labelMap, scored));
        extraFiles.forEach(extraFile -> warnings.addUncounted("also wrote " + extraFile));
    }

    private static List<Row> createRows(
            Path file,
            List<AnnotatedTrack> tracks,
            boolean scored,
            VideoMetadataProvider provider,
            WarningCollector warnings) {
        Map<String, Map<Object, Integer>> personIds = new HashMap<>();
        List<Row> rows = new ArrayList<>();
        for (AnnotatedTrack track : tracks) {
            String video = track.video();
            if (!VIDEO_NAME.matcher(video).matches()) {
                throw new BadInputException(
                        file,
                        "AVA cannot hold the video name '" + video
                                + "', which has a comma or a quotation mark, or starts like a formula; rename the video");
            }
            Size size = TrainingExports.requireSize(file, video, provider);
            FrameTimeline timeline = provider.findTimeline(video)
                    .orElseThrow(() -> new BadInputException(
                            file,
                            "needs the frame rate of video '" + video + "'; give --videos DIR with its video file"));
            TrainingExports.checkFramesExist(file, track, provider);
            Map<Object, Integer> ids = personIds.computeIfAbsent(video, _ -> new HashMap<>());
            Object personKey =
                    track.actor().<Object>map(AnnotatedTrack.Actor::id).orElse(List.of(track.label(), track.id()));
            ids.putIfAbsent(personKey, ids.size());
            int person = Objects.requireNonNull(ids.get(personKey));
            TrackBoxes boxes = track.boxes().orElseThrow();
            SortedMap<Integer, Integer> indexes = sampleKeyframes(file, track, timeline, scored, warnings);
            warnings.add(
                    "dropped boxes between whole seconds",
                    boxes.getTube().length() - Set.copyOf(indexes.values()).size());
            indexes.forEach((second, index) -> rows.add(new Row(
                    video,
                    second,
                    TrainingExports.toFractions(boxes.getTube().box(index), size, warnings),
                    track.label(),
                    person,
                    boxes.getScore(index))));
        }
        rows.sort(Comparator.comparing(Row::video).thenComparingInt(Row::second).thenComparingInt(Row::person));
        return rows;
    }

    /** Returns, for each second at which {@code track} is active, the index of its box. */
    private static SortedMap<Integer, Integer> sampleKeyframes(
            Path file, AnnotatedTrack track, FrameTimeline timeline, boolean scored, WarningCollector warnings) {
        Tube tube = track.boxes().orElseThrow().getTube();
        SortedMap<Integer, Integer> indexes = new TreeMap<>();
        for (FrameInterval interval : SparseTracks.findActiveIntervals(track)) {
            int second = (int) timeline.getStartSeconds(Math.min(interval.first(), tube.last()));
            for (;
                    second < timeline.getDurationSeconds() && timeline.findFrameAt(second) <= interval.last();
                    second++) {
                int frame = timeline.findFrameAt(second);
                if (interval.contains(frame)) {
                    if (tube.indexOf(frame) < 0) {
                        throw TrainingExports.createSparseTrackError(file, track);
                    }
                    indexes.put(second, tube.indexOf(frame));
                }
            }
        }
        if (indexes.isEmpty() && !scored) {
            if (track.getKnownExtent().isEmpty()) {
                throw TrainingExports.createSparseTrackError(file, track);
            }
            // An AVA label describes the three seconds around its keyframe, so the nearest keyframe covers the action.
            double startSeconds = timeline.getStartSeconds(tube.first());
            int second = (int) Math.min(Math.rint(startSeconds), Math.ceil(timeline.getDurationSeconds()) - 1);
            int index = tube.indexOf(timeline.findFrameAt(second));
            indexes.put(second, index >= 0 ? index : Math.min(-index - 1, tube.length() - 1));
            warnings.add("tracks between two whole seconds, assigned to the nearer one");
        }
        return indexes;
    }

    /** Each distinct box of a keyframe is a proposal with the score 1. */
    private static Map<String, double[][]> createProposals(List<Row> rows) {
        Map<String, double[][]> proposals = new LinkedHashMap<>();
        rows.stream()
                .collect(Collectors.groupingBy(Row::formatKeyframe, LinkedHashMap::new, Collectors.toList()))
                .forEach((keyframe, group) -> proposals.put(
                        keyframe,
                        group.stream()
                                .map(Row::box)
                                .distinct()
                                .map(box -> new double[] {box.x1(), box.y1(), box.x2(), box.y2(), 1})
                                .toArray(double[][]::new)));
        return proposals;
    }

    private static void writeRows(Path file, List<Row> rows, AvaLabelMap labelMap, boolean scored) throws IOException {
        Map<String, Integer> actionIds = new HashMap<>();
        labelMap.names().forEach((id, name) -> actionIds.put(name, id));
        try (Writer writer = Files.newBufferedWriter(file)) {
            for (Row row : rows) {
                Box box = row.box();
                writer.write(row.formatKeyframe() + ","
                        + TrainingExports.joinNumbers(",", box.x1(), box.y1(), box.x2(), box.y2()) + ","
                        + actionIds.get(row.label()) + ","
                        + (scored ? Double.toString(row.score()) : Integer.toString(row.person())) + "\n");
            }
        }
    }
}
