package org.fewclicks.trajectories;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.fewclicks.bench.BaselineComparison;
import org.fewclicks.bench.BaselineRunner;
import org.fewclicks.bench.BenchmarkMain;
import org.fewclicks.bench.Timing;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.TestPatterns;
import org.fewclicks.video.Video;
import org.openjdk.jmh.annotations.Measurement;

/** Extracts trajectories and their descriptors from video files. The baseline's only argument is a video path. */
public final class TrajectoryComparison implements BaselineComparison {
    /** Memoized, because all settings are compared with the same program. */
    private static final Map<List<Video>, Double> BASELINE_SECONDS = new HashMap<>();

    private final List<Video> videos;
    private final TrajectorySettings settings;
    private int trajectoryCount;

    public TrajectoryComparison(List<Video> videos, TrajectorySettings settings) {
        this.videos = videos;
        this.settings = settings;
    }

    @Override
    public String describeInput() {
        return videos.stream().mapToInt(Video::frameCount).sum() + " frames of "
                + videos.get(0).size();
    }

    @Override
    public void runProduct() {
        trajectoryCount = videos.stream()
                .mapToInt(video -> DenseTrajectories.extract(video, settings)
                        .trajectories()
                        .size())
                .sum();
    }

    /** Subtracts the baseline's startup time, measured on a single-frame video. */
    @Override
    public Measurement runBaseline(BaselineRunner runner) throws IOException {
        if (!BASELINE_SECONDS.containsKey(videos)) {
            Path program = BenchmarkMain.getPathVariable("IDT").orElseThrow().toAbsolutePath();
            Path singleFrameVideo = TestPatterns.write(
                    BenchmarkMain.createTemporaryDirectory().resolve("still.mp4"), new Size(64, 64), 1);
            double seconds = 0;
            for (Video video : videos) {
                seconds += Timing.measureProcess(List.of(program, video.path())).cpuSeconds()
                        - Timing.measureProcess(List.of(program, singleFrameVideo))
                                .cpuSeconds();
            }
            BASELINE_SECONDS.put(videos, seconds);
        }
        return Measurement.of(
                BASELINE_SECONDS.get(videos),
                trajectoryCount > 0,
                "%d trajectories; the peer's output is not compared",
                trajectoryCount);
    }
}
