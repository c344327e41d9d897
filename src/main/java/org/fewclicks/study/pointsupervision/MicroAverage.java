package org.fewclicks.study.pointsupervision;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.fewclicks.evaluation.Measure;

/** The mean over all values of all videos, where a video contributes any number of values. */
record MicroAverage(List<DoubleSummaryStatistics> videos) implements Measure {
    @Override
    public double value() {
        return computeWeightedMean(video -> 1);
    }

    @Override
    public double resampled(int[] counts) {
        return computeWeightedMean(video -> counts[video]);
    }

    private double computeWeightedMean(IntUnaryOperator weightByVideo) {
        double sum = 0;
        double count = 0;
        for (int video = 0; video < videos.size(); video++) {
            sum += weightByVideo.applyAsInt(video) * videos.get(video).getSum();
            count +=
                    weightByVideo.applyAsInt(video) * (double) videos.get(video).getCount();
        }
        return sum / count;
    }
}
