package org.fewclicks.study.activelabeling;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.geometry.Mask;
import org.fewclicks.nn.Heatmap;
import org.fewclicks.nn.InputTensor;
import org.fewclicks.nn.SegmentationModel;
import org.fewclicks.study.activelabeling.ViterbiTubeLinker.ScoredTube;
import org.fewclicks.video.Video;

/**
 * Detects actions in three steps: the network predicts actor heatmaps, the linker builds tubes from them, and the
 * classifier scores each tube for each class.
 */
record BaselineTubeDetector(
        SegmentationModel network, ViterbiTubeLinker linker, TubeClassifierTrainer.TubeClassifier classifier) {
    /** A score is the class probability times the tube's strength to this power, as weak tubes are localized worse. */
    private static final double STRENGTH_EXPONENT = 3;

    /** Mask heatmaps are averaged over this many frames on each side. */
    private static final int MASK_SMOOTHING_RADIUS = 1;

    private static final double MASK_THRESHOLD = 0.5;

    /** One detection per tube and class, and a class-agnostic foreground mask per frame. */
    public record BaselinePrediction(List<Detection> detections, MaskInstance foreground) {}

    public BaselinePrediction detect(Video video, InputTensor input) {
        SegmentationModel.Prediction prediction = network.predict(input);
        List<ScoredTube> tubes = linker.linkTubes(prediction.boxes(), video.size());
        List<double[]> probabilities = classifier.predictProbabilities(
                video, tubes.stream().map(ScoredTube::tube).toList());
        List<Detection> detections = new ArrayList<>();
        for (int i = 0; i < tubes.size(); i++) {
            double confidence = Math.pow(tubes.get(i).strength(), STRENGTH_EXPONENT);
            for (int classIndex = 0; classIndex < classifier.getClasses().size(); classIndex++) {
                detections.add(Detection.of(
                        video.name(),
                        classifier.getClasses().get(classIndex),
                        Integer.toString(i),
                        tubes.get(i).tube(),
                        confidence * probabilities.get(i)[classIndex]));
            }
        }
        NavigableMap<Integer, Mask> masks = new TreeMap<>();
        for (int frame = 0; frame < video.frameCount(); frame++) {
            masks.put(
                    frame,
                    Heatmap.averageOverFrames(frame, MASK_SMOOTHING_RADIUS, prediction.masks())
                            .toMask(MASK_THRESHOLD, video.size()));
        }
        return new BaselinePrediction(detections, new MaskInstance(video.name(), "", "", masks));
    }
}
