package org.fewclicks.api.workspace;

import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/** A box on one frame, in the video's pixels. */
public record FrameBox(int frame, Box box) {
    static List<FrameBox> listAll(Tube tube) {
        return IntStream.range(0, tube.length())
                .mapToObj(i -> new FrameBox(tube.frame(i), tube.box(i)))
                .toList();
    }
}
