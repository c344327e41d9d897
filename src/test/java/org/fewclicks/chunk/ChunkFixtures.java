package org.fewclicks.chunk;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.detection.Ablation;
import org.fewclicks.detection.ActionDetectorTrainer;
import org.fewclicks.detection.DetectorSettings;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.features.FisherSettings;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.fewclicks.nn.pretrained.FakeBackbone;
import org.fewclicks.nn.pretrained.PretrainedNetworks;
import org.fewclicks.trajectories.TrajectorySettings;
import org.fewclicks.video.ChunkReader;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;
import org.fewclicks.video.VideoSplitter;

/** A rendered video of one moving sprite, for the contract tests of the detector's stages. */
public final class ChunkFixtures {
    public static final SpriteVideo SPRITE = SpriteVideo.createOscillating(60);
    public static final Cache CACHE = ExperimentFixture.CACHE;

    /** Few steps and a small codebook, so that training is fast. */
    public static final DetectorSettings SETTINGS = new DetectorSettings(
            Ablation.NOTHING,
            40,
            DetectorSettings.of(Preset.DEFAULT).trajectories(),
            new FisherSettings(FisherSettings.Codebooks.JOINT, 4, 2000));

    public static final Video VIDEO = Video.open("sprite", SPRITE.write(Path.of("target/fixtures/sprite.mp4")), CACHE);

    /** {@link #VIDEO} with a box on every frame. */
    public static final List<TrainingVideo> BOXED_VIDEOS = List.of(new TrainingVideo(
            VIDEO,
            List.of(new WeakAnnotation(
                    "swing",
                    PointSampler.extractCenters(SPRITE.getGroundTruth()),
                    Optional.of(SPRITE.getGroundTruth()),
                    Optional.of(FrameInterval.of(SPRITE.getGroundTruth()))))));

    private ChunkFixtures() {}

    /** A trainer with {@link FakeBackbone} and no object detector. */
    public static ActionDetectorTrainer createBackboneTrainer(DetectorSettings settings, int seed) {
        return new ActionDetectorTrainer(
                settings, Optional.of(new PretrainedNetworks(new FakeBackbone(), Optional.empty())), CACHE, seed);
    }

    /** The whole video as one chunk, with cached stages. */
    public static ChunkContext createContext() {
        return ChunkContext.of(VideoSplitter.splitVideo(VIDEO, 1, CACHE).getFirst(), SETTINGS.trajectories(), CACHE);
    }

    public static ChunkContext createUncachedContext() {
        return createUncachedContext(VideoSplitter.splitVideo(VIDEO, 1, CACHE).getFirst(), SETTINGS.trajectories());
    }

    /** A context that holds the frames of {@code chunk} in memory. */
    public static ChunkContext createUncachedContext(VideoChunk chunk, TrajectorySettings settings) {
        List<Frame> frames = new ArrayList<>();
        chunk.video().read(chunk.video().size(), (frame, _) -> frames.add(frame));
        return ChunkContext.of(new ChunkReader.DecodedChunk(chunk, frames), settings);
    }
}
