package org.fewclicks.proposals;

import java.util.List;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.BFloat16Vector;

/** A tube and its feature vector. Both are stored in 16 bits, because a data set's proposals all stay in the heap. */
public final class Proposal {
    private final PackedTube tube;
    private final BFloat16Vector vector;

    public Proposal(Tube tube, BFloat16Vector vector) {
        this(PackedTube.of(tube), vector);
    }

    Proposal(PackedTube tube, BFloat16Vector vector) {
        this.tube = tube;
        this.vector = vector;
    }

    /** Unpacks the tube, in time proportional to its length. Do not retain the result for every proposal. */
    public Tube tube() {
        return tube.unpack();
    }

    /** The length of {@link #tube()}, without unpacking it. */
    public int getFrameCount() {
        return tube.getFrameCount();
    }

    /** The highest IoU with any of the tubes, or 0 if there are none. */
    public double computeMaxIou(List<Tube> tubes) {
        return tubes.stream().mapToDouble(tube()::iou).max().orElse(0);
    }

    public BFloat16Vector vector() {
        return vector;
    }
}
