package org.fewclicks.dataset.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.fewclicks.dataset.demo.AnimationCycle.RootConstraint;
import org.fewclicks.dataset.demo.Capsule.Material;
import org.fewclicks.dataset.demo.Pose.Limb;
import org.fewclicks.geometry.Point;

/**
 * An articulated person who repeats a motion from {@code firstFrame} to {@code lastFrame}, with randomized size, speed
 * and amplitude, and stands still on all other frames.
 */
final class ArticulatedActor implements Body {
    // Lengths, as fractions of the body height.
    private static final double THIGH = 0.23;
    private static final double SHIN = 0.22;
    private static final double TRUNK = 0.27;
    private static final double NECK = 0.135;
    private static final double UPPER_ARM = 0.16;
    private static final double FOREARM = 0.16;
    private static final double PACING_AMPLITUDE = 0.33;

    /** The number of frames over which the motion fades in and out. */
    private static final double RAMP_FRAMES = 5;

    private final AnimationCycle motion;
    private final int firstFrame;
    private final int lastFrame;
    private final Point groundPosition;

    private final double height;
    private final double thicknessScale;
    private final double xScale;
    private final double framesPerCycle;
    private final double phase;
    private final Sinusoid phaseModulation;
    private final Sinusoid pacing;
    private final double bodyAmplitude;
    private final double armAmplitude;
    private final AnimationCycle secondaryMotion;
    private final double secondaryWeight;

    ArticulatedActor(
            AnimationCycle motion, int firstFrame, int lastFrame, Point groundPosition, SplittableRandom random) {
        this.motion = motion;
        this.firstFrame = firstFrame;
        this.lastFrame = lastFrame;
        this.groundPosition = groundPosition;
        height = GeneratorSettings.ACTOR_HEIGHT.sample(random);
        thicknessScale = random.nextDouble(0.95, 1.3);
        xScale = GeneratorSettings.X_SCALE.sample(random) * (random.nextBoolean() ? 1 : -1);
        framesPerCycle = GeneratorSettings.FRAMES_PER_CYCLE.sample(random);
        phase = random.nextDouble();
        phaseModulation = Sinusoid.sample(random, 0.1, 50, 90);
        pacing = Sinusoid.sample(random, PACING_AMPLITUDE * height, 3 * framesPerCycle, 4 * framesPerCycle);
        bodyAmplitude = GeneratorSettings.BODY_AMPLITUDE.sample(random);
        armAmplitude = GeneratorSettings.ARM_AMPLITUDE.sample(random);
        secondaryMotion = List.of(AnimationCycle.values()).get(random.nextInt(AnimationCycle.values().length));
        secondaryWeight = GeneratorSettings.SECONDARY_MOTION_WEIGHT.sample(random);
    }

    boolean isActor() {
        return AnimationCycle.ACTIONS.contains(motion);
    }

    boolean isMovingOn(int frame) {
        return frame >= firstFrame && frame <= lastFrame;
    }

    Point getGroundPosition() {
        return groundPosition;
    }

    @Override
    public List<Capsule> computeParts(int frame) {
        Pose pose = computePose(frame);
        double rootX = groundPosition.x();
        double frameXScale = xScale;
        if (motion.getRootConstraint() == RootConstraint.PACING) {
            int clampedFrame = Math.clamp(frame, firstFrame, lastFrame);
            rootX += pacing.evaluate(clampedFrame);
            frameXScale = Math.abs(xScale) * StrictMath.tanh(4 * pacing.computeNormalizedSlope(clampedFrame));
        }
        Point origin = new Point(0, 0);
        Point nearFoot = computeEndpoint(
                computeEndpoint(origin, pose.nearLeg().upper(), THIGH, frameXScale),
                pose.nearLeg().lower(),
                SHIN,
                frameXScale);
        Point farFoot = computeEndpoint(
                computeEndpoint(origin, pose.farLeg().upper(), THIGH, frameXScale),
                pose.farLeg().lower(),
                SHIN,
                frameXScale);
        double anchorX =
                motion.getRootConstraint() == RootConstraint.FAR_FOOT ? farFoot.x() : (nearFoot.x() + farFoot.x()) / 2;
        double lift = Math.max(0, pose.lift()) / 100 * height;
        Point hip = new Point(rootX - anchorX, groundPosition.y() - Math.max(nearFoot.y(), farFoot.y()) - lift);
        Point shoulder = computeEndpoint(hip, 180 - pose.lean(), TRUNK, frameXScale);
        Point head = computeEndpoint(shoulder, 180 - pose.lean(), NECK, frameXScale);

        List<Capsule> parts = new ArrayList<>();
        parts.addAll(createArm(shoulder, pose.farArm(), frameXScale));
        parts.addAll(createLeg(hip, pose.farLeg(), frameXScale));
        parts.addAll(createLeg(hip, pose.nearLeg(), frameXScale));
        parts.add(createCapsule(hip, shoulder, 0.085, Material.SHIRT));
        parts.add(
                createCapsule(head, computeEndpoint(head, 180 - pose.lean(), 0.03, frameXScale), 0.06, Material.SKIN));
        parts.addAll(createArm(shoulder, pose.nearArm(), frameXScale));
        return parts;
    }

    private Pose computePose(int frame) {
        double ramp = Math.clamp((Math.min(frame - firstFrame, lastFrame - frame) + 1) / RAMP_FRAMES, 0, 1);
        double envelope = ramp * ramp * (3 - 2 * ramp);
        double cycles = phase + frame / framesPerCycle + phaseModulation.evaluate(frame);
        Pose blended = motion.samplePose(cycles).interpolate(secondaryMotion.samplePose(cycles), secondaryWeight);
        return Pose.STANDING.interpolate(blended, envelope * bodyAmplitude, envelope * armAmplitude);
    }

    private List<Capsule> createArm(Point shoulder, Limb arm, double frameXScale) {
        Point elbow = computeEndpoint(shoulder, arm.upper(), UPPER_ARM, frameXScale);
        return List.of(
                createCapsule(elbow, computeEndpoint(elbow, arm.lower(), FOREARM, frameXScale), 0.036, Material.SKIN),
                createCapsule(shoulder, elbow, 0.043, Material.SHIRT));
    }

    private List<Capsule> createLeg(Point hip, Limb leg, double frameXScale) {
        Point knee = computeEndpoint(hip, leg.upper(), THIGH, frameXScale);
        return List.of(
                createCapsule(knee, computeEndpoint(knee, leg.lower(), SHIN, frameXScale), 0.046, Material.TROUSERS),
                createCapsule(hip, knee, 0.06, Material.TROUSERS));
    }

    private Capsule createCapsule(Point from, Point to, double radius, Material material) {
        return new Capsule(from, to, radius * thicknessScale * height, material);
    }

    /** Returns the end of a segment at {@code degrees} from straight down; {@code length} is in body heights. */
    private Point computeEndpoint(Point start, double degrees, double length, double frameXScale) {
        double angle = Math.toRadians(degrees);
        return new Point(
                start.x() + frameXScale * length * height * StrictMath.sin(angle),
                start.y() + length * height * StrictMath.cos(angle));
    }
}
