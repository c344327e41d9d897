package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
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

/** Writes the ground truth that {@link ActPickle} reads. */
final class ActWriter {
    private final List<String> classes;
    private final NameIndex classIndex;
    private final int cornerOffset;
    private final Map<String, Map<Integer, List<Object>>> tubes = new LinkedHashMap<>();
    private final Map<String, Map<Integer, List<Object>>> tubeInfo = new LinkedHashMap<>();

    private ActWriter(List<String> classes, Set<String> videos) {
        this.classes = classes;
        classIndex = new NameIndex(classes);
        cornerOffset = ActPickle.getCornerOffset(videos);
        for (String video : videos) {
            tubes.put(video, new TreeMap<>());
            tubeInfo.put(video, new TreeMap<>());
        }
    }

    static void write(Path file, AnnotationSet annotations, VideoMetadataProvider provider) {
        Set<String> videos = new LinkedHashSet<>(annotations.getVideoNames());
        for (AnnotationSet.Split split : annotations.splits()) {
            videos.addAll(split.train());
            videos.addAll(split.test());
        }
        Map<String, Integer> frameCounts = new LinkedHashMap<>();
        Map<String, Object[]> resolutions = new LinkedHashMap<>();
        for (String video : videos) {
            frameCounts.put(
                    video,
                    provider.findFrameCount(video)
                            .orElseThrow(() -> new BadInputException(
                                    file, "needs the frame count of video '" + video + "'; give --videos DIR")));
            Size size = TrainingExports.requireSize(file, video, provider);
            resolutions.put(video, new Object[] {size.height(), size.width()});
        }
        ActWriter writer = new ActWriter(TrainingExports.listClasses(annotations), videos);
        for (AnnotatedTrack track : annotations.tracks()) {
            TrainingExports.checkFramesExist(file, track, provider);
            boolean isSingleBox = track.extent().isEmpty()
                    && track.boxes().orElseThrow().getTube().length() == 1;
            if (isSingleBox || SparseTracks.isSparse(track)) {
                throw TrainingExports.createSparseTrackError(file, track);
            }
            writer.addTrack(track);
        }
        List<AnnotationSet.Split> splits = annotations.splits().isEmpty()
                ? List.of(new AnnotationSet.Split(List.copyOf(videos), List.of()))
                : annotations.splits();
        Map<String, Object> root = new LinkedHashMap<>();
        root.put("labels", writer.classes);
        root.put("train_videos", splits.stream().map(AnnotationSet.Split::train).toList());
        root.put("test_videos", splits.stream().map(AnnotationSet.Split::test).toList());
        root.put("nframes", frameCounts);
        root.put("resolution", resolutions);
        root.put("gttubes", writer.tubes);
        root.put(ActPickle.TUBE_INFO_KEY, writer.tubeInfo);
        AtomicFiles.write(file, temporaryFile -> PickleWriter.write(temporaryFile, root));
    }

    /** Adds a tube for each interval of the action, since ACT's code assumes consecutive frames. */
    private void addTrack(AnnotatedTrack track) {
        Tube tube = track.boxes().orElseThrow().getTube();
        Set<Integer> intervalStarts =
                track.extent().stream().map(FrameInterval::first).collect(Collectors.toSet());
        int start = 0;
        for (int end = 1; end <= tube.length(); end++) {
            if (end == tube.length()
                    || tube.frame(end) != tube.frame(end - 1) + 1
                    || intervalStarts.contains(tube.frame(end))) {
                addTube(track, start, end);
                start = end;
            }
        }
    }

    private void addTube(AnnotatedTrack track, int start, int end) {
        TrackBoxes boxes = track.boxes().orElseThrow();
        double[][] rows = new double[end - start][];
        double[][] sources = new double[end - start][];
        for (int i = start; i < end; i++) {
            Box box = boxes.getTube().box(i);
            rows[i - start] = new double[] {
                boxes.getTube().frame(i) + 1, box.x1(), box.y1(), box.x2() - cornerOffset, box.y2() - cornerOffset
            };
            sources[i - start] = new double[] {ActPickle.SOURCES.indexOf(boxes.getSource(i)), boxes.getScore(i)};
        }
        getList(tubes, track).add(rows);
        getList(tubeInfo, track).add(new Object[] {track.id(), sources});
    }

    private List<Object> getList(Map<String, Map<Integer, List<Object>>> byVideo, AnnotatedTrack track) {
        return Objects.requireNonNull(byVideo.get(track.video()))
                .computeIfAbsent(classIndex.indexOf(track.label()), _ -> new ArrayList<>());
    }
}
