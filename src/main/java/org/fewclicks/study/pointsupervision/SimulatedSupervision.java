package org.fewclicks.study.pointsupervision;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.experiment.Study.Trial;
import org.fewclicks.experiment.TrainingLabels;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.learn.OneVsRestModel;
import org.fewclicks.proposals.VideoProposals;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.BoxLabeled;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.GroundTruthProposal;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.PointLabeled;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.VideoLabeled;

/** Derives the labels of one supervision type from the ground truth, trains on them, and computes their cost. */
public final class SimulatedSupervision {
    public static final Trial NO_BOXES = new Trial.Skipped("some training videos have points and no boxes");

    private final Dataset data;
    private final ProposalFeatureSet featureSet;
    private final PointSettings settings;
    private final int seed;
    private final List<VideoProposals> videos;

    SimulatedSupervision(Dataset data, ProposalFeatureSet featureSet, PointSettings settings, int seed) {
        this.data = data;
        this.featureSet = featureSet;
        this.settings = settings;
        this.seed = seed;
        videos = Parallel.map(
                featureSet.train(), video -> settings.oracleSettings().applyTo(video, seed));
    }

    public static boolean lacksBoxes(Dataset data) {
        return data.train().stream()
                .anyMatch(item -> item.boxes().isEmpty() && !item.points().isEmpty());
    }

    /** The data set's own points, or else the centers of its boxes. */
    public static List<PointInstance> listAllPoints(Sample sample) {
        return sample.boxes().isEmpty()
                ? sample.points()
                : sample.boxes().stream()
                        .map(item -> new PointInstance(
                                item.video(), item.label(), item.track(), PointSampler.extractCenters(item.tube())))
                        .toList();
    }

    /** The trained model. Trials that differ only in inference settings share its cache entry. */
    OneVsRestModel loadModel(Cache cache) {
        CacheKey key = CacheKey.of(
                SimulatedSupervision.class,
                data.fingerprint(),
                featureSet.source(),
                featureSet.settings(),
                settings.supervision(),
                settings.supervision() == SupervisionType.POINT ? settings.pointSampler() : "",
                settings.oracleSettings(),
                settings.learning(),
                seed);
        return cache.get("models", key, OneVsRestModel.CODEC, () -> switch (settings.supervision()) {
            case BOX -> BoxSupervision.fromBoxes(listBoxLabeled(), settings.learning(), seed);
            case BEST_PROPOSAL -> BoxSupervision.fromBestProposals(listBoxLabeled(), settings.learning(), seed);
            case POINT -> ProposalMining.fromPoints(listPointLabeled(), settings.learning(), seed);
            case VIDEO_LABEL -> ProposalMining.fromVideoLabels(listVideoLabeled(), settings.learning(), seed);
        });
    }

    /** Empty unless the supervision is by points. */
    List<PointLabeled> listPointLabeled() {
        return IntStream.range(0, settings.supervision() == SupervisionType.POINT ? videos.size() : 0)
                .mapToObj(i -> new PointLabeled(
                        videos.get(i), samplePoints(data.train().get(i), settings, seed)))
                .toList();
    }

    /** The annotation time of the labels used, in seconds. */
    double computeAnnotationSeconds() {
        double points = listPointLabeled().stream()
                .flatMap(video -> video.instances().stream())
                .mapToDouble(instance -> instance.points().size())
                .sum();
        return settings.supervision().needsBoxes()
                ? computeBoxAnnotationSeconds()
                : settings.cost().computeSeconds(videos.size(), points, 0);
    }

    /** The annotation time of a box on every labeled frame, in seconds. */
    double computeBoxAnnotationSeconds() {
        double frames = data.train().stream()
                .flatMap(sample -> listAllPoints(sample).stream())
                .mapToDouble(instance -> instance.points().size())
                .sum();
        return settings.cost().computeSeconds(videos.size(), 0, frames);
    }

    /** The labels of the training videos, in pixels; empty if they lack the boxes that {@code settings} need. */
    static Optional<TrainingLabels> collectLabels(Dataset data, PointSettings settings, int seed) {
        if (settings.supervision().needsBoxes() && lacksBoxes(data)) {
            return Optional.empty();
        }
        return Optional.of(TrainingLabels.of(data.train().stream()
                .flatMap(sample -> switch (settings.supervision()) {
                    case BOX, BEST_PROPOSAL -> sample.boxes().stream().map(AnnotatedTrack::fromCompleteTube);
                    case POINT -> samplePoints(sample, settings, seed).stream().map(AnnotatedTrack::fromPoints);
                    case VIDEO_LABEL -> Stream.<AnnotatedTrack>empty();
                })
                .toList()));
    }

    private static List<PointInstance> samplePoints(Sample sample, PointSettings settings, int seed) {
        return listAllPoints(sample).stream()
                .map(all -> settings.pointSampler()
                        .samplePoints(all, sample.boxes(), sample.video().size(), seed))
                .toList();
    }

    private List<VideoLabeled> listVideoLabeled() {
        return IntStream.range(0, videos.size())
                .mapToObj(i -> new VideoLabeled(
                        videos.get(i),
                        listAllPoints(data.train().get(i)).stream()
                                .map(PointInstance::label)
                                .distinct()
                                .toList()))
                .toList();
    }

    private List<BoxLabeled> listBoxLabeled() {
        return IntStream.range(0, videos.size())
                .mapToObj(i -> new BoxLabeled(videos.get(i), listGroundTruth(i)))
                .toList();
    }

    private List<GroundTruthProposal> listGroundTruth(int video) {
        Sample sample = data.train().get(video);
        return IntStream.range(0, sample.boxes().size())
                .mapToObj(n -> new GroundTruthProposal(
                        sample.boxes().get(n).label(),
                        featureSet.train().get(video).extras().get(n)))
                .toList();
    }
}
