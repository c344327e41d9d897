package org.fewclicks.detection;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codecs;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.proposals.Apt;
import org.fewclicks.proposals.PointOverlap;
import org.fewclicks.proposals.ProposalSettings;
import org.fewclicks.trajectories.Trajectory;
import org.fewclicks.video.Video;

/** Estimates an instance's boxes from its annotation, as training targets for the actor detector. */
record PseudoLabelGenerator(WeakAnnotation annotation, Size frameSize, List<Trajectory> trajectories) {
    /** Proposals are averaged with softmax weights of their match score, which is more accurate than the best one. */
    private static final double INVERSE_TEMPERATURE = 10;

    /** Trajectories within this many frames of a point are counted. */
    private static final int MOTION_FRAME_RADIUS = 8;

    /** They are counted in vertical strips of this fraction of the frame's shorter side. */
    private static final double STRIP_WIDTH_FRACTION = 1.0 / 48;

    private static final int MIN_TRAJECTORY_COUNT = 20;

    /** The actor ends at the first strip with less than this fraction of the mean count of the inner strips. */
    private static final double EDGE_MOTION_FRACTION = 0.5;

    /** The exponent of the motion-based width in its geometric mean with the tube's width. */
    private static final double MOTION_WIDTH_WEIGHT = 0.75;

    /** A box on each frame of the chunk: the mean of its proposals, weighted by Mettes and Snoek's Equations 1 and 2. */
    static Tube generateTube(WeakAnnotation annotation, ChunkContext chunk) {
        Video video = chunk.getVideo();
        List<Tube> proposals = chunk.computeCached(
                "pseudo-label-proposals",
                CacheKey.of(Apt.class),
                Codecs.TUBE.toListCodec(),
                () -> Apt.propose(
                        video,
                        chunk.getTrajectories(),
                        chunk.getTrajectorySettings().computePixelScale(video.size()),
                        ProposalSettings.of(Preset.DEFAULT)));
        Box[] means = new Box[video.frameCount()];
        Arrays.fill(
                means,
                video.size()
                        .toBox()
                        .towards(createCenteredBox(annotation.points().get(0).point(), 0, 0), 0.5));
        double weightSum = 0;
        for (Tube proposal : proposals) {
            double weight = Math.exp(INVERSE_TEMPERATURE
                    * (annotation.computeMatchScore(proposal) - PointOverlap.computeSizePenalty(proposal, video) / 2));
            weightSum += weight;
            for (int frame = 0; frame < means.length; frame++) {
                means[frame] = means[frame].towards(proposal.interpolateBox(frame), weight / weightSum);
            }
        }
        return new PseudoLabelGenerator(annotation, video.size(), chunk.getSalientTrajectories())
                .alignToAnnotation(Tube.generate(0, means.length - 1, frame -> means[frame]));
    }

    /** Shifts each edge of each box by its offset from the annotation on the nearest annotated frame. */
    Tube alignToAnnotation(Tube tube) {
        NavigableMap<Integer, Box> anchors = new TreeMap<>();
        for (FramePoint point : annotation.points()) {
            anchors.put(
                    point.frame(),
                    annotation
                            .boxes()
                            .map(boxes -> boxes.interpolateBox(point.frame()))
                            .orElseGet(() -> centerOnPoint(tube.interpolateBox(point.frame()), point)));
        }
        return Tube.generate(tube.first(), tube.last(), frame -> {
            Map.Entry<Integer, Box> nearest = Stream.of(anchors.floorEntry(frame), anchors.ceilingEntry(frame))
                    .filter(Objects::nonNull)
                    .min(Comparator.comparingInt(entry -> Math.abs(entry.getKey() - frame)))
                    .orElseThrow();
            Box currentBox = tube.interpolateBox(nearest.getKey());
            Box targetBox = nearest.getValue();
            Box box = tube.interpolateBox(frame);
            return new Box(
                            box.x1() + targetBox.x1() - currentBox.x1(),
                            box.y1() + targetBox.y1() - currentBox.y1(),
                            box.x2() + targetBox.x2() - currentBox.x2(),
                            box.y2() + targetBox.y2() - currentBox.y2())
                    .clampToFrame(frameSize);
        });
    }

    /** Often only the upper or the lower half of an actor moves, so the farther of top and bottom sets the height. */
    private Box centerOnPoint(Box box, FramePoint click) {
        Point center = click.point();
        double halfHeight = Math.min(
                Math.max(center.y() - box.y1(), box.y2() - center.y()),
                Math.min(center.y(), frameSize.height() - center.y()));
        double boxHalfWidth = box.width() / 2;
        double halfWidth = Math.pow(boxHalfWidth, 1 - MOTION_WIDTH_WEIGHT)
                * Math.pow(estimateMotionHalfWidth(click, halfHeight).orElse(boxHalfWidth), MOTION_WIDTH_WEIGHT);
        return createCenteredBox(
                center, Math.min(halfWidth, Math.min(center.x(), frameSize.width() - center.x())), halfHeight);
    }

    /** Proposals merge actors who stand side by side; the gap in the trajectory counts separates them. */
    private OptionalDouble estimateMotionHalfWidth(FramePoint click, double halfHeight) {
        double stripWidth = STRIP_WIDTH_FRACTION * Math.min(frameSize.width(), frameSize.height());
        int[] counts = new int[(int) (frameSize.width() / stripWidth) + 2];
        for (Trajectory trajectory : trajectories) {
            int step = Math.clamp(click.frame() - trajectory.start(), 0, trajectory.getStepCount());
            if (Math.abs(trajectory.start() + trajectory.getMiddleStep() - click.frame()) <= MOTION_FRAME_RADIUS
                    && Math.abs(trajectory.y(step) - click.point().y()) < halfHeight) {
                counts[
                        Math.min(counts.length - 1, (int)
                                (Math.abs(trajectory.x(step) - click.point().x()) / stripWidth))]++;
            }
        }
        if (IntStream.of(counts).sum() < MIN_TRAJECTORY_COUNT) {
            return OptionalDouble.empty();
        }
        int stripCount = 2;
        int sum = counts[0] + counts[1];
        while (stripCount < counts.length && counts[stripCount] >= EDGE_MOTION_FRACTION * sum / stripCount) {
            sum += counts[stripCount++];
        }
        return OptionalDouble.of((stripCount + 0.5) * stripWidth);
    }

    private static Box createCenteredBox(Point center, double halfWidth, double halfHeight) {
        return new Box(
                center.x() - halfWidth, center.y() - halfHeight, center.x() + halfWidth, center.y() + halfHeight);
    }
}
