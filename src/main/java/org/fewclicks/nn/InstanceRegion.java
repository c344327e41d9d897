package org.fewclicks.nn;

import java.util.Optional;
import org.fewclicks.cache.Codec;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;

/**
 * The label or pseudo-label of one instance on one frame.
 *
 * @param track identifies the instance within its video
 * @param box as fractions of the frame's width and height
 */
public record InstanceRegion(String track, Box box, RoiMask silhouette) {
    public static final Codec<InstanceRegion> CODEC = new Codec<>(
            (out, region) -> out.putString(region.track)
                    .putDouble(region.box.x1())
                    .putDouble(region.box.y1())
                    .putDouble(region.box.x2())
                    .putDouble(region.box.y2())
                    .putBytes(region.silhouette.cells()),
            in -> new InstanceRegion(
                    in.getString(),
                    new Box(in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble()),
                    new RoiMask(in.getBytes())));

    public static InstanceRegion of(String track, Box pixelBox, Size frameSize) {
        return new InstanceRegion(track, normalizeBox(pixelBox, frameSize), RoiMask.FULL);
    }

    /** An empty mask has no region. */
    public static Optional<InstanceRegion> of(String track, Mask mask) {
        return mask.computeBoundingBox()
                .map(box -> new InstanceRegion(track, normalizeBox(box, mask.size()), RoiMask.of(mask, box)));
    }

    public InstanceRegion interpolate(InstanceRegion other, double fraction) {
        return new InstanceRegion(
                track, box.towards(other.box, fraction), silhouette.interpolate(other.silhouette, fraction));
    }

    private static Box normalizeBox(Box pixelBox, Size frameSize) {
        return pixelBox.scaled(1.0 / frameSize.width(), 1.0 / frameSize.height());
    }
}
