import { effect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatPercent } from "../format";
import { clamp, createBox } from "../geometry";
import type { Box, Point, Size } from "../types";
import type { FramePlayer } from "./FramePlayer";

/** A pointer that moves fewer screen pixels than this has clicked. */
const MIN_DRAG_DISTANCE = 6;

type StageProps = {
  player: FramePlayer;
  onClick?: (frame: number, point: Point) => void;
  onDrawBox?: (frame: number, box: Box) => void;
  children?: ComponentChildren;
};

/** Shows the player's frame as large as fits, and reports gestures in video pixels, on the frame that was on screen. */
export function Stage({ player, onClick, onDrawBox, children }: StageProps) {
  const { size } = player.info;
  const canvas = useRef<HTMLCanvasElement>(null);
  const press = useRef<{ frame: number; point: Point; event: PointerEvent }>(null);
  const [draggedBox, setDraggedBox] = useState<Box>();

  useLayoutEffect(
    () =>
      effect(() => {
        const shown = player.shown.value;
        if (shown && canvas.current) {
          canvas.current.width = shown.image.width;
          canvas.current.height = shown.image.height;
          canvas.current.getContext("2d")?.drawImage(shown.image, 0, 0);
          canvas.current.dataset.frame = String(shown.frame);
        }
      }),
    [player],
  );

  const toVideoPoint = (event: PointerEvent): Point => {
    const bounds = (event.currentTarget as Element).getBoundingClientRect();
    const scale = (fraction: number, side: number) => Math.round(10 * side * clamp(fraction, 0, 1)) / 10;
    return {
      x: scale((event.clientX - bounds.left) / bounds.width, size.width),
      y: scale((event.clientY - bounds.top) / bounds.height, size.height),
    };
  };
  const findDraggedBox = (event: PointerEvent): Box | undefined => {
    const start = press.current;
    return start &&
      onDrawBox &&
      Math.hypot(event.clientX - start.event.clientX, event.clientY - start.event.clientY) >= MIN_DRAG_DISTANCE
      ? createBox(start.point, toVideoPoint(event))
      : undefined;
  };
  const endGesture = () => {
    press.current = null;
    setDraggedBox(undefined);
  };

  return (
    <div class="stage">
      <div
        class={`frame ${onClick ? "editable" : ""}`}
        style={{ "--aspect-ratio": size.width / size.height }}
        onPointerDown={(event) => {
          if (onClick && event.button === 0 && player.shown.value) {
            press.current = { frame: player.pause(), point: toVideoPoint(event), event };
            event.currentTarget.setPointerCapture(event.pointerId);
          }
        }}
        onPointerMove={(event) => setDraggedBox(findDraggedBox(event))}
        onPointerUp={(event) => {
          const box = findDraggedBox(event);
          if (press.current && box) {
            onDrawBox?.(press.current.frame, box);
          } else if (press.current) {
            onClick?.(press.current.frame, press.current.point);
          }
          endGesture();
        }}
        onPointerCancel={endGesture}
      >
        <canvas ref={canvas} role="img" aria-label={player.info.name} />
        {children}
        {draggedBox && <BoxOverlay size={size} box={draggedBox} color="#fff" kind="drawn" />}
      </div>
      {player.error.value && (
        <p class="stage-error" role="alert">
          {player.error.value}
        </p>
      )}
    </div>
  );
}

type BoxOverlayProps = {
  size: Size;
  box: Box;
  color: string;
  kind: "drawn" | "estimated" | "detected";
  caption?: string;
  isSelected?: boolean;
};

export function BoxOverlay({ size, box, color, kind, caption, isSelected }: BoxOverlayProps) {
  const style = {
    ...toPosition(size, { x: box.x1, y: box.y1 }),
    width: formatPercent((box.x2 - box.x1) / size.width),
    height: formatPercent((box.y2 - box.y1) / size.height),
    "--color": color,
  };
  return (
    <div class={`box ${kind} ${isSelected ? "selected" : ""}`} style={style}>
      {caption && <span class="caption">{caption}</span>}
    </div>
  );
}

export function toPosition(size: Size, point: Point): { left: string; top: string } {
  return { left: formatPercent(point.x / size.width), top: formatPercent(point.y / size.height) };
}

/** Takes the place of a stage whose video is not open. */
export function StagePlaceholder({ error }: { error?: string }) {
  return (
    <div class="stage">
      {error ? (
        <p class="stage-error" role="alert">
          This video cannot be shown. {error}
        </p>
      ) : (
        <p class="muted delayed">Opening the video. A long one is indexed once, which may take a while.</p>
      )}
    </div>
  );
}
