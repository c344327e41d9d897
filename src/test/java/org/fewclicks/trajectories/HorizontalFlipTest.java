package org.fewclicks.trajectories;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.ml.distance.EuclideanDistance;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HorizontalFlipTest {
    private static final TrajectorySettings SETTINGS = TrajectorySettings.of(Preset.DEFAULT);

    /** Flow is not quite symmetric, so mean descriptors are compared, and not single trajectories. */
    @Test
    void rearrangedDescriptorsAreThoseOfTheMirroredVideo(@TempDir Path directory) {
        Video originalVideo = render(directory.resolve("plain.mp4"), false);
        List<Trajectory> original =
                DenseTrajectories.extract(originalVideo, SETTINGS).trajectories();
        List<Trajectory> real = DenseTrajectories.extract(render(directory.resolve("mirrored.mp4"), true), SETTINGS)
                .trajectories();
        HorizontalFlip mirror =
                new HorizontalFlip(SETTINGS.steps(), originalVideo.size().width());
        List<Trajectory> rearranged = original.stream().map(mirror::apply).toList();

        for (Descriptor descriptor : Descriptor.values()) {
            assertThat(computeDistance(rearranged, real, descriptor))
                    .as("%s", descriptor)
                    .isLessThan(0.5 * computeDistance(original, real, descriptor));
        }
        assertThat(mirror.apply(rearranged.get(0)).descriptors())
                .isEqualTo(original.get(0).descriptors());
    }

    private static double computeDistance(List<Trajectory> first, List<Trajectory> other, Descriptor descriptor) {
        return new EuclideanDistance().compute(computeMean(first, descriptor), computeMean(other, descriptor));
    }

    private static double[] computeMean(List<Trajectory> trajectories, Descriptor descriptor) {
        double[] mean = new double[descriptor.getLength(SETTINGS.steps())];
        for (Trajectory trajectory : trajectories) {
            float[] values = trajectory.getValues(descriptor.getOffset(SETTINGS.steps()), mean.length);
            Arrays.setAll(mean, i -> mean[i] + (double) values[i] / trajectories.size());
        }
        return mean;
    }

    /** A slanted, striped wedge that goes right and down over a speckled wall. */
    private static Video render(Path file, boolean mirrored) {
        Size size = new Size(160, 120);
        VideoWriter.write(file, size, 25, sink -> {
            for (int frame = 0; frame < 14; frame++) {
                byte[] bgr = new byte[3 * size.area()];
                for (int index = 0; index < size.area(); index++) {
                    int x = mirrored ? size.width() - 1 - index % size.width() : index % size.width();
                    int y = index / size.width();
                    int u = x - 30 - 2 * frame;
                    int v = y - 20 - frame;
                    double value = u >= 0 && v < 60 && u < v
                            ? 128 + 70 * Math.sin((u + v) / 2.5) + 40 * Math.sin((u - v) / 4.0)
                            : 100 + 30 * Math.sin(x / 3.0) * Math.sin(y / 3.7) + 20 * Math.sin(x * y / 300.0);
                    Arrays.fill(bgr, 3 * index, 3 * index + 3, (byte) value);
                }
                sink.accept(new Frame(size, bgr));
            }
        });
        return Video.open("", file, new Cache(file.resolveSibling("cache")));
    }
}
