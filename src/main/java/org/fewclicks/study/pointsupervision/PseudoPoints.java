package org.fewclicks.study.pointsupervision;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.proposals.PointOverlap;
import org.fewclicks.proposals.Proposal;
import org.fewclicks.proposals.VideoProposals;
import org.fewclicks.study.pointsupervision.ProposalTrainingVideo.PointLabeled;
import org.fewclicks.video.Video;

/** Automatic points, and their weights as estimated from the training points (Mettes and Snoek, Section 4). */
public final class PseudoPoints {
    private final List<PointLabeled> training;
    private final Function<Video, List<PersonBox>> persons;
    private final Map<String, ActionPrior> priors;
    private final Map<PseudoPointType, Double> weights = new EnumMap<>(PseudoPointType.class);

    public PseudoPoints(List<PointLabeled> training, Function<Video, List<PersonBox>> persons) {
        this.training = training;
        this.persons = persons;
        priors = ActionPrior.computeByLabel(training);
    }

    /** One point on each frame where the cue is defined. */
    public List<FramePoint> computePoints(PseudoPointType cue, VideoProposals video, String label) {
        return switch (cue) {
            case NONE -> List.of();
            case TRAINING_POINTS ->
                repeatOnAllFrames(getPrior(label).toVideoCoordinates(video.video()), video); // Equation 6
            case SELF_SUPERVISION -> computeProposalCenters(video); // Equation 7
            case PERSON ->
                findPersonTube(video.video()).map(PointSampler::extractCenters).orElse(List.of());
            case MOTION -> video.motionCenters(); // Equation 8
            case CENTER -> repeatOnAllFrames(video.video().size().toBox().center(), video); // Equation 9
            case SELECTED -> computePoints(selectCue(), video, label);
        };
    }

    /** λ of Equation 11: the cue's mean match with the training points (Section 4.2.2). */
    public synchronized double getWeight(PseudoPointType cue) {
        return cue == PseudoPointType.SELECTED
                ? getWeight(selectCue())
                : weights.computeIfAbsent(
                        cue,
                        any -> training.stream()
                                .flatMapToDouble(video -> video.instances().stream()
                                        .mapToDouble(instance -> computeMatch(cue, video.candidates(), instance)))
                                .average()
                                .orElse(0));
    }

    public PseudoPointType selectCue() {
        return PseudoPointType.BASIC_TYPES.stream()
                .max(Comparator.comparingDouble(this::getWeight))
                .orElseThrow();
    }

    /** Each frame's most confident person box. */
    public Optional<Tube> findPersonTube(Video video) {
        Map<Integer, PersonBox> topBoxByFrame = new TreeMap<>();
        BinaryOperator<PersonBox> maxByScore = BinaryOperator.maxBy(Comparator.comparingDouble(PersonBox::score));
        persons.apply(video).forEach(box -> topBoxByFrame.merge(box.frame(), box, maxByScore));
        Tube.Builder tube = new Tube.Builder();
        topBoxByFrame.forEach((frame, box) -> tube.add(frame, box.box()));
        return tube.isEmpty() ? Optional.empty() : Optional.of(tube.build());
    }

    ActionPrior getPrior(String label) {
        return Objects.requireNonNull(priors.get(label));
    }

    private double computeMatch(PseudoPointType cue, VideoProposals video, PointInstance instance) {
        if (cue == PseudoPointType.PERSON) {
            return findPersonTube(video.video())
                    .map(tube -> PointOverlap.computeCenterMatch(tube, instance.points()))
                    .orElse(0.0);
        }
        Map<Integer, Point> pseudoPointByFrame = new HashMap<>();
        computePoints(cue, video, instance.label())
                .forEach(pseudoPoint -> pseudoPointByFrame.put(pseudoPoint.frame(), pseudoPoint.point()));
        double sum = 0;
        for (FramePoint click : instance.points()) {
            Point pseudoPoint = pseudoPointByFrame.get(click.frame());
            sum += pseudoPoint == null
                    ? 0
                    : computeMatch(pseudoPoint, click.point(), video.video().size());
        }
        return sum / instance.points().size();
    }

    /** As Equation 1, with the click's distance to the nearest border as the scale. */
    static double computeMatch(Point pseudoPoint, Point click, Size frame) {
        double border = Math.min(
                Math.min(click.x(), frame.width() - click.x()), Math.min(click.y(), frame.height() - click.y()));
        return border > 0 ? Math.max(0, 1 - pseudoPoint.distanceTo(click) / border) : 0;
    }

    /** The center of mass of the pixels' proposal counts is the mean of the box centers, weighted by area. */
    private static List<FramePoint> computeProposalCenters(VideoProposals video) {
        int frames = video.video().frameCount();
        double[] mass = new double[frames];
        double[] x = new double[frames];
        double[] y = new double[frames];
        for (Proposal proposal : video.proposals()) {
            Tube tube = proposal.tube();
            for (int i = 0; i < tube.length(); i++) {
                Box box = tube.box(i);
                mass[tube.frame(i)] += box.area();
                x[tube.frame(i)] += box.area() * box.center().x();
                y[tube.frame(i)] += box.area() * box.center().y();
            }
        }
        return IntStream.range(0, frames)
                .filter(frame -> mass[frame] > 0)
                .mapToObj(frame -> new FramePoint(frame, new Point(x[frame] / mass[frame], y[frame] / mass[frame])))
                .toList();
    }

    private static List<FramePoint> repeatOnAllFrames(Point point, VideoProposals video) {
        return IntStream.range(0, video.video().frameCount())
                .mapToObj(frame -> new FramePoint(frame, point))
                .toList();
    }
}
