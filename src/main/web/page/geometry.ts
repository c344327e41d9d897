import type { Box, Entry, FrameBox, FrameInterval, Point } from "./types";

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

export function containsFrame(frames: FrameInterval, frame: number): boolean {
  return frame >= frames.first && frame <= frames.last;
}

export function createInterval(frame: number, otherFrame: number): FrameInterval {
  return { first: Math.min(frame, otherFrame), last: Math.max(frame, otherFrame) };
}

export function createBox(corner: Point, opposite: Point): Box {
  return {
    x1: Math.min(corner.x, opposite.x),
    y1: Math.min(corner.y, opposite.y),
    x2: Math.max(corner.x, opposite.x),
    y2: Math.max(corner.y, opposite.y),
  };
}

/** The box on `frame`, interpolated between `keyframes`, which ascend; undefined outside their range. */
export function interpolateBox(keyframes: FrameBox[], frame: number): Box | undefined {
  const index = keyframes.findIndex((keyframe) => keyframe.frame >= frame);
  const next = keyframes[index];
  const previous = keyframes[index - 1];
  if (!next || !previous) {
    return next?.frame === frame ? next.box : undefined;
  }
  const fraction = (frame - previous.frame) / (next.frame - previous.frame);
  const blend = (edge: keyof Box) => previous.box[edge] + fraction * (next.box[edge] - previous.box[edge]);
  return { x1: blend("x1"), y1: blend("y1"), x2: blend("x2"), y2: blend("y2") };
}

/** The frames on which `entry` has a click or a box. */
export function listLabeledFrames(entry: Entry): number[] {
  return [...entry.points, ...entry.boxes].map(({ frame }) => frame);
}

/** The frame that represents `entry`: its first click or box, or else its start. */
export function getAnchorFrame(entry: Entry): number {
  return listLabeledFrames(entry)[0] ?? entry.extent[0]?.first ?? 0;
}
