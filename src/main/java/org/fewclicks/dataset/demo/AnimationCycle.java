package org.fewclicks.dataset.demo;

import static org.fewclicks.dataset.demo.Pose.STANDING;

import java.util.List;
import org.fewclicks.base.ExternalName;

/** A periodic animation, defined by key poses. */
enum AnimationCycle {
    @ExternalName("jump")
    JUMP(
            RootConstraint.BOTH_FEET,
            Pose.of(28, -35, -20, -45, -30, 58, -28, 52, -32, 0),
            Pose.of(2, 110, 140, 95, 130, 8, -8, 0, -16, 16),
            Pose.of(6, 60, 80, 45, 70, 20, -10, 12, -16, 7)),
    @ExternalName("squat")
    SQUAT(RootConstraint.BOTH_FEET, STANDING, Pose.of(32, 75, 90, 65, 85, 82, -32, 74, -36, 0)),
    @ExternalName("kick")
    KICK(
            RootConstraint.FAR_FOOT,
            Pose.of(14, 30, 80, -30, 10, -22, -55, -8, -16, 0),
            Pose.of(-4, -10, 40, 20, 70, 60, -10, 8, -4, 0),
            Pose.of(-24, -45, -10, 55, 100, 88, 84, 2, -14, 2),
            Pose.of(0, 0, 40, 0, 40, 25, -10, 8, 4, 0)),
    @ExternalName("walk")
    WALK(
            RootConstraint.PACING,
            Pose.of(5, -30, -10, 30, 60, 28, 20, -22, -36, 0),
            Pose.of(4, 0, 20, 0, 20, 0, -3, 20, -42, 0),
            Pose.of(5, 30, 60, -30, -10, -22, -36, 28, 20, 0),
            Pose.of(4, 0, 20, 0, 20, 20, -42, 0, -3, 0)),
    @ExternalName("jumping-jack")
    JUMPING_JACK(
            RootConstraint.BOTH_FEET,
            Pose.of(0, 12, 12, -12, -12, 8, -4, -8, 4, 0),
            Pose.of(0, 85, 100, -85, -100, 14, 12, -14, -12, 10),
            Pose.of(0, 145, 170, -145, -170, 32, 16, -32, -16, 0),
            Pose.of(0, 85, 100, -85, -100, 14, 12, -14, -12, 10)),
    @ExternalName("lunge")
    LUNGE(
            RootConstraint.FAR_FOOT,
            STANDING,
            Pose.of(6, -15, 30, 20, 60, 52, -5, -14, -18, 0),
            Pose.of(14, -35, 10, 50, 100, 76, -4, -28, -66, 0),
            Pose.of(2, -15, 30, 20, 60, 44, 10, -12, -22, 0)),

    @ExternalName("wave")
    WAVE(
            RootConstraint.BOTH_FEET,
            Pose.of(-8, 150, 205, -20, 0, 12, 8, 2, 2, 0),
            Pose.of(10, 110, 110, 10, 30, 2, -8, -12, -14, 0)),
    @ExternalName("bow")
    BOW(RootConstraint.BOTH_FEET, STANDING, Pose.of(72, 15, 15, 0, 5, 22, 6, 14, 2, 0)),
    @ExternalName("dance")
    DANCE(
            RootConstraint.BOTH_FEET,
            Pose.of(-16, 60, 140, -60, -20, 8, -30, -18, -26, 0),
            Pose.of(0, 30, 90, -30, 60, 34, -20, 22, -28, 0),
            Pose.of(18, -40, 20, 70, 150, 28, 18, 14, 6, 0),
            Pose.of(0, 30, 90, -30, 60, 8, 0, -8, -8, 4)),
    @ExternalName("stretch")
    STRETCH(
            RootConstraint.BOTH_FEET,
            Pose.of(-18, 175, 195, 165, 190, -4, -14, -12, -18, 0),
            Pose.of(35, 85, 85, 75, 80, 22, 8, 12, 2, 0)),
    @ExternalName("march")
    MARCH(
            RootConstraint.BOTH_FEET,
            Pose.of(-4, -35, 20, 40, 110, 72, -10, -2, -2, 3),
            Pose.of(6, 0, 60, 0, 60, 18, -14, 14, -16, 0),
            Pose.of(-4, 40, 110, -35, 20, -2, -2, 72, -10, 3),
            Pose.of(6, 0, 60, 0, 60, 14, -16, 18, -14, 0));

    /** The action classes. A smaller dataset uses a prefix of this list. */
    static final List<AnimationCycle> ACTIONS = List.of(JUMP, SQUAT, KICK, WALK, JUMPING_JACK, LUNGE);

    /** The motions of bystanders, which are never labeled. */
    static final List<AnimationCycle> BYSTANDER_MOTIONS = List.of(WAVE, BOW, DANCE, STRETCH, MARCH);

    /** The point whose x coordinate is fixed while the body moves. */
    enum RootConstraint {
        BOTH_FEET,
        FAR_FOOT,
        /** No fixed point: the person walks back and forth. */
        PACING
    }

    private final RootConstraint rootConstraint;

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of records.
    private final List<Pose> keyPoses;

    AnimationCycle(RootConstraint rootConstraint, Pose... keyPoses) {
        this.rootConstraint = rootConstraint;
        this.keyPoses = List.of(keyPoses);
    }

    RootConstraint getRootConstraint() {
        return rootConstraint;
    }

    /**
     * Evaluates the Catmull-Rom spline through the key poses (Barry-Goldman algorithm); {@code cycles} has period 1.
     */
    Pose samplePose(double cycles) {
        double position = cycles * keyPoses.size();
        int keyIndex = (int) Math.floor(position);
        double t = position - keyIndex;
        Pose before = getKeyPose(keyIndex - 1).interpolate(getKeyPose(keyIndex), t + 1);
        Pose between = getKeyPose(keyIndex).interpolate(getKeyPose(keyIndex + 1), t);
        Pose after = getKeyPose(keyIndex + 1).interpolate(getKeyPose(keyIndex + 2), t - 1);
        return before.interpolate(between, (t + 1) / 2).interpolate(between.interpolate(after, t / 2), t);
    }

    private Pose getKeyPose(int index) {
        return keyPoses.get(Math.floorMod(index, keyPoses.size()));
    }
}
