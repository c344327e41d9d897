package org.fewclicks.study.activelabeling;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.learn.OneVsRestModel;
import org.fewclicks.video.Video;

/**
 * Trains one-vs-rest linear SVMs that classify a tube by its {@link TubeEncoder} vector. The training data are
 * predicted tubes and video-level class labels, which Rana and Rawat (2022) assume to be given.
 */
final class TubeClassifierTrainer {
    private static final double SVM_COST = 10;

    /** Multiplies the SVM margins before the softmax. */
    private static final double INVERSE_TEMPERATURE = 5;

    /** A training video and the classes that occur anywhere in it. */
    public record VideoLevelLabels(Video video, Set<String> classes) {}

    private final List<VideoLevelLabels> trainingVideos;
    private final List<String> classes;
    private final TubeEncoder encoder;
    private final Cache cache;
    private final CacheKey key;

    TubeClassifierTrainer(
            List<VideoLevelLabels> trainingVideos, List<String> classes, TubeEncoder encoder, Cache cache) {
        this.trainingVideos = trainingVideos;
        this.classes = classes;
        this.cache = cache;
        this.encoder = encoder;
        key = CacheKey.of(
                TubeClassifierTrainer.class,
                encoder.getCacheKey(),
                classes.stream()
                        .map(label -> trainingVideos.stream()
                                .map(trainingVideo -> trainingVideo.classes.contains(label))
                                .toList())
                        .toList());
    }

    /**
     * Trains on predicted tubes, each labeled with the classes of its video.
     *
     * @param tubesKey a cache key that identifies {@code tubes}
     * @param tubes the tubes of each training video; called only on a cache miss
     */
    public TubeClassifier train(CacheKey tubesKey, Supplier<List<List<Tube>>> tubes) {
        return new TubeClassifier(cache.get(
                "recognizers",
                CacheKey.of(key, tubesKey),
                OneVsRestModel.CODEC,
                () -> OneVsRestModel.trainSvms(
                        classes,
                        createExamples(tubes.get()),
                        encoder.getDimension(),
                        SVM_COST,
                        label -> RandomStreams.createStream(0, label))));
    }

    private List<OneVsRestModel.LabeledVector> createExamples(List<List<Tube>> tubes) {
        return Parallel.map(
                        "Describing tubes",
                        IntStream.range(0, trainingVideos.size()).boxed().toList(),
                        i -> encodeTubes(trainingVideos.get(i).video, tubes.get(i)).stream()
                                .map(vector -> new OneVsRestModel.LabeledVector(vector, trainingVideos.get(i).classes))
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<BFloat16Vector> encodeTubes(Video video, List<Tube> tubes) {
        return Arrays.stream(encoder.encodeTubes(video, tubes))
                .map(BFloat16Vector::of)
                .toList();
    }

    /** The trained one-vs-rest SVMs. */
    public final class TubeClassifier {
        private final OneVsRestModel classifiers;

        private TubeClassifier(OneVsRestModel classifiers) {
            this.classifiers = classifiers;
        }

        public List<String> getClasses() {
            return classes;
        }

        /** Returns the class probabilities of each tube, in the order of {@link #getClasses()}. */
        public List<double[]> predictProbabilities(Video video, List<Tube> tubes) {
            return encodeTubes(video, tubes).stream().map(this::computeSoftmax).toList();
        }

        private double[] computeSoftmax(BFloat16Vector vector) {
            double[] odds = classifiers.computeOdds(vector, INVERSE_TEMPERATURE);
            double sum = Arrays.stream(odds).sum();
            return Arrays.stream(odds).map(value -> value / sum).toArray();
        }
    }
}
