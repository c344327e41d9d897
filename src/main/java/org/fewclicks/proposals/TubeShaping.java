package org.fewclicks.proposals;

import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;

/** Post-processing of a cluster's bounding tube. */
final class TubeShaping {
    private TubeShaping() {}

    /** Pads each box by {@code margin} pixels and clips it to the frame. */
    static Tube padTube(Tube tube, double margin, Size frame) {
        return tube.map(box -> new Box(
                Math.max(0, box.x1() - margin),
                Math.max(0, box.y1() - margin),
                Math.min(frame.width(), box.x2() + margin),
                Math.min(frame.height(), box.y2() + margin)));
    }
}
