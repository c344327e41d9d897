package org.fewclicks.study.pointsupervision;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.base.EvenSampler;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.experiment.VisualizationSpec.Outline;
import org.fewclicks.experiment.VisualizationSpec.Overlay;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Video;

/**
 * A test video and its first instance, for a figure.
 *
 * @param index the video's index among the test videos
 */
record VisualizationSample(int index, Video video, Instance truth) {
    static final String TRUTH_LEGEND = "truth";

    static List<VisualizationSample> listSamples(Dataset data) {
        return IntStream.range(0, data.test().size())
                .filter(i -> !data.test().get(i).boxes().isEmpty())
                .mapToObj(i -> new VisualizationSample(
                        i,
                        data.test().get(i).video(),
                        data.test().get(i).boxes().get(0)))
                .toList();
    }

    static Stream<Overlay> createOutline(String legend, Tube tube, int frame) {
        return tube.boxOn(frame).stream().map(box -> new Outline(legend, box));
    }

    static String formatNumber(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }

    /** Frames evenly spread over the instance. */
    List<Integer> selectFrames(int count) {
        return EvenSampler.selectEvenly(
                IntStream.range(0, truth.tube().length())
                        .mapToObj(truth.tube()::frame)
                        .toList(),
                count);
    }

    int getMiddleFrame() {
        return selectFrames(1).get(0);
    }
}
