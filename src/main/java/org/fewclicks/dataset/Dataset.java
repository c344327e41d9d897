package org.fewclicks.dataset;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.video.Video;

/**
 * Videos, their split and all their labels. Only studies have access to it; a learner receives only the labels that its supervision level provides.
 *
 * @param id the name of its directory under {@code results}, such as {@code jhmdb}
 * @param title its name in tables and charts, which contains "synthetic" for rendered data
 * @param fingerprint the hash of every video, label and split
 * @param classes in alphabetical order
 * @param masks reads a video's masks, where the truth has any
 * @param persons a video's person boxes, where the data directory has a {@code persons.csv}
 * @param proposals precomputed proposals, if the data directory has a {@code proposals} subdirectory
 */
public record Dataset(
        String id,
        String title,
        boolean synthetic,
        CacheKey fingerprint,
        List<String> classes,
        List<Sample> train,
        List<Sample> test,
        Optional<Function<Video, List<MaskInstance>>> masks,
        Optional<Function<Video, List<PersonBox>>> persons,
        Optional<ProposalFiles> proposals) {

    /**
     * A video with its labels: boxes, or points where its authors gave no boxes.
     *
     * @param source the footage that the video was cut from; the bootstrap resamples clips that share one together
     */
    public record Sample(Video video, List<Instance> boxes, List<PointInstance> points, String source) {
        /** Creates a sample that is its own source. */
        public Sample(Video video, List<Instance> boxes, List<PointInstance> points) {
            this(video, boxes, points, video.name());
        }
    }

    /** The fingerprint of a run on all of {@code splits}. That of a single split is its own. */
    public static CacheKey combineFingerprints(List<Dataset> splits) {
        return splits.size() == 1
                ? splits.getFirst().fingerprint()
                : CacheKey.ofCanonical(splits.stream().map(Dataset::fingerprint).toList());
    }

    /** Whether its person boxes were generated from the ground truth. Results that use them must say "simulated". */
    public boolean hasSimulatedPersons() {
        return synthetic && persons.isPresent();
    }

    /** A video's masks; none where the truth has none. */
    public List<MaskInstance> readMasks(Video video) {
        return masks.map(reader -> reader.apply(video)).orElse(List.of());
    }

    /** The training videos, then the test videos. */
    public List<Video> listVideos() {
        return Stream.concat(train.stream(), test.stream()).map(Sample::video).toList();
    }

    public List<Instance> listTestTruth() {
        return test.stream().flatMap(sample -> sample.boxes().stream()).toList();
    }
}
