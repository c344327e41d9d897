package org.fewclicks.detection;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.fewclicks.base.EvenSampler;
import org.fewclicks.base.Parallel;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.temporal.ExtentTrainer;
import org.fewclicks.temporal.LabeledInstance;
import org.fewclicks.temporal.Moment;
import org.fewclicks.temporal.MomentSequence;

/** Learns each class's {@link ClassProfile} from the tracks of its annotated actors, and mines their extents. */
record ClassProfileTrainer(TrackFeatures features) {
    /** The most boxes of one instance that are compared with its track. */
    private static final int MAX_BOX_COUNT = 5;

    /** An annotation, and a track of its actor. */
    record MatchedInstance(WeakAnnotation annotation, ActorTrack track) {}

    /** @param extents of each instance, by identity */
    record Result(SortedMap<String, ClassProfile> profiles, IdentityHashMap<MatchedInstance, FrameInterval> extents) {}

    Result train(List<MatchedInstance> instances) {
        List<List<MatchedInstance>> groups = List.copyOf(instances.stream()
                .collect(Collectors.groupingBy(
                        instance -> instance.annotation.label(), TreeMap::new, Collectors.toList()))
                .values());
        List<ExtentTrainer.Result> extentResults =
                Parallel.map("Learning start and end", groups, this::trainExtentModel);
        BoxCorrectionFitter boxFitter = new BoxCorrectionFitter(listBoxPairs(instances));
        Result result = new Result(new TreeMap<>(), new IdentityHashMap<>());
        for (int i = 0; i < groups.size(); i++) {
            List<MatchedInstance> group = groups.get(i);
            result.profiles.put(
                    group.getFirst().annotation.label(),
                    new ClassProfile(
                            extentResults.get(i).model(),
                            boxFitter.fitClass(listBoxPairs(group)),
                            ScoreCalibration.IDENTITY));
            for (int j = 0; j < group.size(); j++) {
                result.extents.put(group.get(j), extentResults.get(i).extents().get(j));
            }
        }
        return result;
    }

    private ExtentTrainer.Result trainExtentModel(List<MatchedInstance> instances) {
        IdentityHashMap<ActorTrack, MomentSequence> sequences = new IdentityHashMap<>();
        return ExtentTrainer.train(instances.stream()
                .map(instance -> new LabeledInstance(
                        sequences.computeIfAbsent(instance.track, this::extractMoments),
                        instance.annotation.getKnownFrames().intersect(instance.track.getFrames()),
                        instance.annotation.extent().isPresent()))
                .toList());
    }

    private MomentSequence extractMoments(ActorTrack track) {
        List<List<Moment>> moments = Parallel.map(track.parts(), features::getMoments);
        return new MomentSequence(
                moments.stream().flatMap(List::stream).toList(), track.getFrames(), track.getFrameRate());
    }

    private static List<BoxCorrectionFitter.BoxPair> listBoxPairs(List<MatchedInstance> instances) {
        List<BoxCorrectionFitter.BoxPair> pairs = new ArrayList<>();
        for (MatchedInstance instance : instances) {
            instance.annotation
                    .boxes()
                    .filter(boxes -> FrameInterval.of(boxes).overlaps(instance.track.getFrames()))
                    .ifPresent(boxes -> {
                        FrameInterval frames = FrameInterval.of(boxes).intersect(instance.track.getFrames());
                        EvenSampler.selectEvenly(
                                        IntStream.rangeClosed(frames.first(), frames.last())
                                                .boxed()
                                                .toList(),
                                        MAX_BOX_COUNT)
                                .stream()
                                .filter(frame -> boxes.interpolateBox(frame).area() > 0)
                                .forEach(frame -> pairs.add(new BoxCorrectionFitter.BoxPair(
                                        instance.track.tube().interpolateBox(frame),
                                        boxes.interpolateBox(frame),
                                        instance.track.getFrameSize())));
                    });
        }
        return pairs;
    }
}
