package org.fewclicks.evaluation;

import java.util.List;
import org.fewclicks.annotation.Detection;
import org.fewclicks.base.Parallel;
import org.fewclicks.geometry.Tube;

/** The error types among each class's top R detections, where R is its ground-truth count (Mettes and Snoek, Figure 7). */
public final class Diagnosis {
    private final List<String> classes;
    private final int videoCount;
    private final List<Ranking> rankings;

    Diagnosis(
            List<String> classes,
            List<PerClassData> classData,
            List<List<Tube>> truth,
            Protocol protocol,
            double threshold) {
        this.classes = classes;
        videoCount = truth.size();
        List<FrameIndex> allClassIndexes = Parallel.map(truth, tubes -> new FrameIndex(protocol, tubes));
        rankings = Parallel.map(classData, data -> rankDetections(data, allClassIndexes, protocol, threshold));
    }

    /** Returns the fraction of {@code type} among the top R detections, averaged over the classes that have detections. */
    public ClassMeasure share(ErrorType type) {
        return share(type, 1);
    }

    /** Returns the fraction of {@code type} among the top {@code ceil(depth * R)} detections. */
    public ClassMeasure share(ErrorType type, double depth) {
        return new ClassMeasure(
                classes,
                videoCount,
                counts -> rankings.stream()
                        .mapToDouble(ranking -> computeFraction(ranking, type, depth, counts))
                        .toArray());
    }

    private static Ranking rankDetections(
            PerClassData data, List<FrameIndex> allClassIndexes, Protocol protocol, double threshold) {
        Ranking.Builder ranking = new Ranking.Builder();
        data.forEachVideo((video, truth, detections) -> {
            boolean positive = !truth.isEmpty();
            if (positive) {
                ranking.addTruths(video, truth.size());
            }
            FrameIndex index = positive ? new FrameIndex(protocol, truth) : allClassIndexes.get(video);
            synchronized (index) {
                for (Detection detection : detections) {
                    ErrorType type = ErrorType.of(
                            positive, index.findMaxIou(detection.instance().tube()), threshold);
                    ranking.add(video, detection.score(), 1 << type.getBitIndex());
                }
            }
        });
        return ranking.build();
    }

    /** A group of tied scores that spans the cutoff is counted proportionally. */
    private static double computeFraction(Ranking ranking, ErrorType type, double depth, int[] counts) {
        double cutoff = Math.ceil(depth * ranking.countTruths(counts) - 1e-9);
        double countedDetections = 0;
        double typeCount = 0;
        for (Ranking.Ties ties = ranking.iterateTies(type.getBitIndex(), counts);
                countedDetections < cutoff && ties.next(); ) {
            double tieSize = (double) (ties.hits + ties.misses);
            double countedInTie = Math.min(tieSize, cutoff - countedDetections);
            typeCount += tieSize == 0 ? 0 : ties.hits * countedInTie / tieSize;
            countedDetections += countedInTie;
        }
        return typeCount / countedDetections;
    }
}
