import { signal } from "@preact/signals";
import { api } from "../api";
import { formatError } from "../format";
import { clamp } from "../geometry";
import type { FrameInterval, VideoInfo } from "../types";

const PREFETCH_FRAME_COUNT = 12;
const MAX_CACHED_FRAME_COUNT = 600;
const MAX_IMAGE_SIDE = 1920;

/** The fraction of the window's width that a frame takes at most. */
const STAGE_WIDTH_FRACTION = 0.7;

/**
 * Plays a video as one image per frame from the server, since a browser's own decoder lacks many formats and
 * numbers frames differently. It has one request in flight, so that the server decodes sequentially.
 */
export class FramePlayer {
  readonly info: VideoInfo;

  /** The requested frame. It is ahead of `shown` while that loads. */
  readonly target = signal(0);

  /** What is on screen. Labels refer to this frame. */
  readonly shown = signal<{ frame: number; image: ImageBitmap }>();

  readonly isPlaying = signal(false);
  readonly speed = signal(1);
  readonly error = signal<string>();

  readonly #loop: FrameInterval | undefined;
  readonly #images = new Map<number, Blob>();
  readonly #maxSide = clamp(Math.round(STAGE_WIDTH_FRACTION * innerWidth * devicePixelRatio), 640, MAX_IMAGE_SIDE);
  #direction = 1;
  #isLoading = false;
  #isClosed = false;
  #requestedShowCount = 0;
  #completedShowIndex = 0;
  #animationId = 0;

  /** With `loop`, it plays only those frames, repeatedly. */
  constructor(info: VideoInfo, loop?: FrameInterval) {
    this.info = info;
    this.#loop = loop;
  }

  get frames(): FrameInterval {
    return this.#loop ?? { first: 0, last: this.info.frameCount - 1 };
  }

  get frameRate(): number {
    return this.info.frameCount / this.getSeconds(this.info.frameCount);
  }

  /** The time at which `frame` starts. */
  getSeconds(frame: number): number {
    return (this.info.startMilliseconds[clamp(frame, 0, this.info.frameCount)] ?? 0) / 1000;
  }

  /** Pauses, and shows `frame`. */
  seek(frame: number): void {
    this.#stopClock();
    this.#direction = frame === this.target.value - 1 ? -1 : 1;
    this.#setTarget(frame);
  }

  /** Stops on the frame that is on screen, and returns it. */
  pause(): number {
    this.seek(this.shown.value?.frame ?? this.target.value);
    return this.target.value;
  }

  togglePlayback(): void {
    if (this.isPlaying.value) {
      this.pause();
      return;
    }
    this.seek(this.target.value === this.frames.last ? this.frames.first : this.target.value);
    this.isPlaying.value = true;
    this.#advanceClock(this.getSeconds(this.target.value), performance.now());
  }

  close(): void {
    this.#isClosed = true;
    this.#stopClock();
  }

  /** Frames that cannot be loaded in time are skipped. A loop instead waits for each, so that the next pass is smooth. */
  #advanceClock(previousSeconds: number, previousTime: number): void {
    this.#animationId = requestAnimationFrame(() => {
      const time = performance.now();
      const isWaiting = (this.#loop || !this.shown.value) && !this.#images.has(this.target.value);
      let seconds = previousSeconds + (isWaiting ? 0 : (this.speed.value * (time - previousTime)) / 1000);
      let frame = this.target.value;
      while (frame <= this.frames.last && this.getSeconds(frame + 1) <= seconds) {
        frame++;
      }
      if (frame > this.frames.last) {
        if (!this.#loop) {
          this.seek(frame);
          return;
        }
        frame = this.frames.first;
        seconds = this.getSeconds(frame);
      }
      if (frame !== this.target.value) {
        this.#setTarget(frame);
      }
      this.#advanceClock(seconds, time);
    });
  }

  #stopClock(): void {
    cancelAnimationFrame(this.#animationId);
    this.isPlaying.value = false;
  }

  #setTarget(frame: number): void {
    this.target.value = clamp(frame, this.frames.first, this.frames.last);
    void this.#showImage(this.target.value);
    void this.#loadImages();
  }

  async #showImage(frame: number): Promise<void> {
    const blob = this.#images.get(frame);
    if (!blob) {
      return;
    }
    const showIndex = ++this.#requestedShowCount;
    const image = await createImageBitmap(blob);
    if (showIndex < this.#completedShowIndex) {
      image.close();
      return;
    }
    this.#completedShowIndex = showIndex;
    const previous = this.shown.value;
    this.shown.value = { frame, image };
    previous?.image.close();
  }

  async #loadImages(): Promise<void> {
    if (this.#isLoading) {
      return;
    }
    this.#isLoading = true;
    try {
      for (
        let frame = this.#findMissingFrame();
        frame !== undefined && !this.#isClosed;
        frame = this.#findMissingFrame()
      ) {
        const wasTarget = frame === this.target.value;
        this.#storeImage(frame, await api.getFrame(this.info.name, frame, this.#maxSide));
        this.error.value = undefined;
        // While scrubbing or lagging, a recent target is better than none.
        if (frame === this.target.value || (wasTarget && !this.#images.has(this.target.value))) {
          void this.#showImage(frame);
        }
      }
    } catch (error) {
      this.error.value = formatError(error);
      this.#stopClock();
    } finally {
      this.#isLoading = false;
    }
  }

  #findMissingFrame(): number | undefined {
    return Array.from(
      { length: PREFETCH_FRAME_COUNT + 1 },
      (_, offset) => this.target.value + this.#direction * offset,
    ).find((frame) => frame >= this.frames.first && frame <= this.frames.last && !this.#images.has(frame));
  }

  #storeImage(frame: number, image: Blob): void {
    this.#images.set(frame, image);
    const [oldestFrame] = this.#images.keys();
    if (this.#images.size > MAX_CACHED_FRAME_COUNT && oldestFrame !== undefined) {
      this.#images.delete(oldestFrame);
    }
  }
}
