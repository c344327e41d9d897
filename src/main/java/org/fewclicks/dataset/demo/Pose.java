package org.fewclicks.dataset.demo;

/**
 * A body pose in side view. The near limbs are those closer to the camera.
 *
 * @param lean the trunk's forward angle from upright, in degrees
 * @param lift the height of the lower foot above the ground, in percent of the body height
 */
record Pose(double lean, Limb nearArm, Limb farArm, Limb nearLeg, Limb farLeg, double lift) {
    static final Pose STANDING = of(0, 8, 14, -8, -2, 5, 1, -5, -5, 0);

    /** The angles of a limb's two segments, in degrees forward from straight down. */
    record Limb(double upper, double lower) {
        Limb interpolate(Limb other, double fraction) {
            return new Limb(upper + fraction * (other.upper - upper), lower + fraction * (other.lower - lower));
        }
    }

    /** Creates a pose from 10 values in component order, with two angles per limb. */
    static Pose of(double... values) {
        return new Pose(
                values[0],
                new Limb(values[1], values[2]),
                new Limb(values[3], values[4]),
                new Limb(values[5], values[6]),
                new Limb(values[7], values[8]),
                values[9]);
    }

    Pose interpolate(Pose other, double fraction) {
        return interpolate(other, fraction, fraction);
    }

    Pose interpolate(Pose other, double fraction, double armFraction) {
        return new Pose(
                lean + fraction * (other.lean - lean),
                nearArm.interpolate(other.nearArm, armFraction),
                farArm.interpolate(other.farArm, armFraction),
                nearLeg.interpolate(other.nearLeg, fraction),
                farLeg.interpolate(other.farLeg, fraction),
                lift + fraction * (other.lift - lift));
    }
}
