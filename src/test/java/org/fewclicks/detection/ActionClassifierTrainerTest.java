package org.fewclicks.detection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.temporal.Moment;
import org.fewclicks.tracking.TrackFixtures;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;
import org.junit.jupiter.api.Test;

/** What a rejection teaches the classifier, on vectors that are given. */
class ActionClassifierTrainerTest {
    private static final List<String> LABELS = List.of("jump", "wave");
    private static final VideoChunk CHUNK = TrackFixtures.createChunk(300);

    /** A jump, a wave, background, and an actor who looks like a jumping one. */
    private static final List<BFloat16Vector> VECTORS = Stream.of(
                    new float[] {1, 0, 0, 0}, new float[] {0, 1, 0, 0}, new float[] {0, 0, 1, 0}, new float[] {
                        0.8f, 0, 0, 0.6f
                    })
            .map(BFloat16Vector::of)
            .toList();

    /** The first frame of a window is the index of its vector. */
    private static final TrackFeatures FEATURES = new TrackFeatures() {
        @Override
        public List<ActorTrack> getTracks(Video video) {
            return List.of();
        }

        @Override
        public List<Moment> getMoments(ChunkTracklet part) {
            return List.of();
        }

        @Override
        public List<BFloat16Vector> getVectors(VideoChunk chunk, List<TrackWindow> windows) {
            return windows.stream()
                    .map(window -> VECTORS.get(window.frames().first()))
                    .toList();
        }

        @Override
        public int getDimension() {
            return 4;
        }
    };

    @Test
    void aRejectionSuppressesItsClassAndKeepsTheLabeledInstance() {
        ActionClassifier classifier = trainWithRejection("jump");

        assertThat(classifier.predictProbabilities(VECTORS.get(3), true)[0]).isLessThan(0.1f);
        assertThat(classifier.predictProbabilities(VECTORS.get(0), true)[0]).isGreaterThan(0.9f);
    }

    @Test
    void aRejectionLeavesAnotherClassOfItsActor() {
        assertThat(trainWithRejection("wave").predictProbabilities(VECTORS.get(3), true)[0])
                .isGreaterThan(0.8f);
    }

    private static ActionClassifier trainWithRejection(String label) {
        return new ActionClassifierTrainer(FEATURES, 1)
                .train(
                        LABELS,
                        List.of(
                                createWindow(0, Optional.of("jump"), Set.of()),
                                createWindow(1, Optional.of("wave"), Set.of()),
                                createWindow(2, Optional.empty(), Set.of()),
                                createWindow(3, Optional.empty(), Set.of(label))));
    }

    private static LabelAssigner.LabeledWindow createWindow(
            int index, Optional<String> label, Set<String> rejectedLabels) {
        return new LabelAssigner.LabeledWindow(
                new TrackWindow(CHUNK, new FrameInterval(index, index), TrackFixtures.createTracklet(index, index, 10)),
                label,
                false,
                rejectedLabels);
    }
}
