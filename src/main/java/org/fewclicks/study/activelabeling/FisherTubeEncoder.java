package org.fewclicks.study.activelabeling;

import java.util.List;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.experiment.Study;
import org.fewclicks.features.FisherEncoder;
import org.fewclicks.features.FisherSettings;
import org.fewclicks.geometry.Tube;
import org.fewclicks.trajectories.DenseTrajectories;
import org.fewclicks.trajectories.TrajectorySettings;
import org.fewclicks.video.Video;

/** Encodes a tube as the Fisher vector of its trajectories. Nothing is pretrained. */
final class FisherTubeEncoder implements TubeEncoder {
    private final DenseTrajectories trajectoryExtractor;
    private final FisherEncoder encoder;
    private final CacheKey key;

    /** Learns the codebooks from {@code trainingVideos}. */
    FisherTubeEncoder(List<Video> trainingVideos, Cache cache) {
        FisherSettings settings = FisherSettings.of(Preset.DEFAULT);
        trajectoryExtractor = createTrajectoryExtractor(cache);
        encoder = FisherEncoder.learn(settings, trajectoryExtractor, trainingVideos);
        key = CacheKey.of(
                FisherTubeEncoder.class, FisherEncoder.computeKey(settings, trajectoryExtractor, trainingVideos));
    }

    /** The stages that compute the trajectories and the codebooks. */
    static List<Study.Stage> listStages(List<Video> allVideos, List<Video> trainingVideos, Cache cache) {
        return List.of(
                new Study.Stage(
                        "trajectories",
                        List.of(),
                        allVideos,
                        videos -> Parallel.map(
                                "Trajectories",
                                videos,
                                video -> createTrajectoryExtractor(cache)
                                        .load(video)
                                        .trajectories()
                                        .size())),
                new Study.Stage(
                        "codebooks",
                        List.of(),
                        allVideos.subList(0, 1),
                        _ -> new FisherTubeEncoder(trainingVideos, cache)));
    }

    @Override
    public CacheKey getCacheKey() {
        return key;
    }

    @Override
    public int getDimension() {
        return encoder.getDimension();
    }

    @Override
    public float[][] encodeTubes(Video video, List<Tube> tubes) {
        return encoder.encode(trajectoryExtractor.load(video).trajectories(), tubes);
    }

    private static DenseTrajectories createTrajectoryExtractor(Cache cache) {
        return new DenseTrajectories(TrajectorySettings.of(Preset.DEFAULT), cache);
    }
}
