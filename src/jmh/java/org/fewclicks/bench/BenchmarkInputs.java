package org.fewclicks.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.base.Preset;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.geometry.Size;
import org.fewclicks.trajectories.DenseTrajectories;
import org.fewclicks.trajectories.Trajectory;
import org.fewclicks.trajectories.TrajectorySettings;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;

/** Benchmark inputs from the dataset directory {@code DATA}, or from the demo set if that is unset. */
public final class BenchmarkInputs {
    static final Cache CACHE = Cache.from(System.getenv());

    private static final TrajectorySettings SETTINGS = TrajectorySettings.of(Preset.DEFAULT);

    private static final List<Video> TEST_VIDEOS = new ArrayList<>();

    private BenchmarkInputs() {}

    /** The middle frame of each of {@code videos}, scaled to {@code size}. */
    public static List<Frame> readMiddleFrames(List<Video> videos, Size size) {
        return videos.stream()
                .map(video -> video.readFrames(size, List.of(video.frameCount() / 2))
                        .firstEntry()
                        .getValue())
                .toList();
    }

    /** Returns {@code count} test videos at evenly spaced indices. */
    static List<Video> selectVideos(int count) {
        List<Video> testVideos = getTestVideos();
        return IntStream.range(0, count)
                .mapToObj(i -> testVideos.get((2 * i + 1) * testVideos.size() / (2 * count)))
                .toList();
    }

    public static List<Trajectory> loadTrajectories(Video video) {
        return new DenseTrajectories(SETTINGS, CACHE).load(video).trajectories();
    }

    /** Returns up to {@code count} trajectories, from the test videos in a seeded random order. */
    public static List<Trajectory> loadTrajectories(int count) {
        List<Video> testVideos = getTestVideos();
        return IntStream.of(RandomStreams.sampleWithoutReplacement(
                        new SplittableRandom(1), testVideos.size(), testVideos.size()))
                .boxed()
                .flatMap(i -> loadTrajectories(testVideos.get(i)).stream())
                .limit(count)
                .toList();
    }

    private static List<Video> getTestVideos() {
        if (TEST_VIDEOS.isEmpty()) {
            Datasets.open(BenchmarkMain.getPathVariable("DATA"), DataSettings.DEFAULT, CACHE)
                    .test()
                    .forEach(sample -> TEST_VIDEOS.add(sample.video()));
        }
        return TEST_VIDEOS;
    }
}
