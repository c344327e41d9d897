import { signal } from "@preact/signals";
import { api } from "../api";
import { containsFrame, listLabeledFrames } from "../geometry";
import type { FramePlayer } from "../player/FramePlayer";
import type { Box, Entry, FrameBox } from "../types";

/** The first request for a label covers few frames, so that its box appears at once. */
const FIRST_RADIUS_FRAMES = 3;

/** A label without start and end is shown this long on each side of its click. */
const OPEN_RADIUS_SECONDS = 1;

/** The server's limit. */
const MAX_RADIUS_FRAMES = 150;

type Preview = { radius: number; boxes: FrameBox[] };

/** Loads the propagated boxes of the instances near the player's frame, one request at a time. */
export class BoxPreviews {
  readonly #player: FramePlayer;
  readonly #previews = signal(new Map<string, Preview>());
  #instances: Entry[] = [];
  #isLoading = false;

  constructor(player: FramePlayer) {
    this.#player = player;
  }

  /** The labeled frame from which the box of `entry` on `frame` is propagated; undefined if it has none there. */
  findKeyframe(entry: Entry, frame: number): number | undefined {
    const nearest = listLabeledFrames(entry).reduce(
      (a, b) => (Math.abs(b - frame) < Math.abs(a - frame) ? b : a),
      Infinity,
    );
    const isInExtent = entry.extent.length === 0 || entry.extent.some((range) => containsFrame(range, frame));
    return isInExtent && Math.abs(nearest - frame) <= this.#getRadius(entry, nearest) ? nearest : undefined;
  }

  findBox(entry: Entry, frame: number): Box | undefined {
    const preview = this.#previews.value.get(`${entry.id}:${this.findKeyframe(entry, frame)}`);
    return preview?.boxes.find((box) => box.frame === frame)?.box;
  }

  /** Call when the frame or the instances change, and with none to stop. */
  async update(instances: Entry[]): Promise<void> {
    this.#instances = instances;
    if (this.#isLoading) {
      return;
    }
    this.#isLoading = true;
    for (let request = this.#findRequest(); request; request = this.#findRequest()) {
      const { id, keyframe, radius } = request;
      // The label itself is still drawn if its preview fails, as it does when another tab has just changed it.
      const boxes = await api.getBoxes(this.#player.info.name, id, keyframe, radius).catch(() => []);
      this.#previews.value = new Map(this.#previews.value).set(`${id}:${keyframe}`, { radius, boxes });
    }
    this.#isLoading = false;
  }

  #findRequest(): { id: string; keyframe: number; radius: number } | undefined {
    const frame = this.#player.target.value;
    return this.#instances
      .flatMap((entry) => {
        const keyframe = this.findKeyframe(entry, frame);
        const frameCount = entry.extent.reduce((sum, range) => sum + range.last - range.first + 1, 0);
        if (keyframe === undefined || (frameCount > 0 && entry.boxes.length >= frameCount)) {
          return [];
        }
        const loadedRadius = this.#previews.value.get(`${entry.id}:${keyframe}`)?.radius ?? -1;
        const radius = loadedRadius < 0 && keyframe === frame ? FIRST_RADIUS_FRAMES : this.#getRadius(entry, keyframe);
        return radius > loadedRadius ? [{ id: entry.id, keyframe, radius }] : [];
      })
      .sort((a, b) => a.radius - b.radius)[0];
  }

  #getRadius(entry: Entry, keyframe: number): number {
    const range = entry.extent.find((candidate) => containsFrame(candidate, keyframe));
    const radius = range
      ? Math.max(keyframe - range.first, range.last - keyframe)
      : Math.round(OPEN_RADIUS_SECONDS * this.#player.frameRate);
    return Math.min(MAX_RADIUS_FRAMES, radius);
  }
}
