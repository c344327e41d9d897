package org.fewclicks.tracking;

import java.util.List;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameDetection;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.VideoChunk;

/** Turns a path of detections, which may skip frames, into a smoothed tracklet with a box on every frame. */
record TrackletBuilder(TrackerSettings settings, MedianFlowMotionModel motionModel, VideoChunk chunk) {
    /** Gaps are filled by the motion model, as is a short gap to either end of the shot. */
    Tracklet build(List<FrameDetection> path) {
        int frameCount = chunk.video().frameCount();
        FrameInterval shot = chunk.shots().findShot(path.getFirst().frame());
        int maxExtension = chunk.toFrameCount(settings.maxGapSeconds());
        int pathStart = path.getFirst().frame();
        int first = pathStart - shot.first() <= maxExtension ? shot.first() : pathStart;
        int pathEnd = path.getLast().frame();
        int last = shot.last() - pathEnd <= maxExtension ? shot.last() : pathEnd;
        Box[] boxes = new Box[frameCount];
        path.forEach(detection -> boxes[detection.frame()] = detection.box());
        for (int frame = pathStart; frame > first; frame--) {
            boxes[frame - 1] = motionModel.propagateBox(boxes[frame], frame, -1);
        }
        for (int i = 0; i < path.size(); i++) {
            fillGap(
                    boxes,
                    path.get(i).frame(),
                    i + 1 < path.size() ? path.get(i + 1).frame() : last + 1,
                    last);
        }
        Tube tube = Tube.generate(first, last, frame -> {
            int radius =
                    Math.min(chunk.toFrameCount(settings.smoothingSeconds()), Math.min(frame - first, last - frame));
            Box mean = boxes[frame - radius];
            for (int count = 1; count <= 2 * radius; count++) {
                mean = mean.towards(boxes[frame - radius + count], 1.0 / (count + 1));
            }
            return mean.clampToFrame(chunk.video().size());
        });
        return new Tracklet(
                tube, path.stream().mapToDouble(FrameDetection::score).sum() / tube.length());
    }

    /** Propagates forward from frame {@code from}, and blends in the backward pass unless {@code to > last}. */
    private void fillGap(Box[] boxes, int from, int to, int last) {
        for (int frame = from + 1; frame < to; frame++) {
            boxes[frame] = motionModel.propagateBox(boxes[frame - 1], frame - 1, 1);
        }
        if (to <= last) {
            Box backward = boxes[to];
            for (int frame = to - 1; frame > from; frame--) {
                backward = motionModel.propagateBox(backward, frame + 1, -1);
                boxes[frame] = boxes[frame].towards(backward, (double) (frame - from) / (to - from));
            }
        }
    }
}
