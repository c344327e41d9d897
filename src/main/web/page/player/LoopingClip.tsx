import { useLayoutEffect } from "preact/hooks";
import { useCommands } from "../commands";
import { formatPercent } from "../format";
import { interpolateBox } from "../geometry";
import { getClassColor } from "../store";
import type { EventView, FrameInterval, Point } from "../types";
import { BoxOverlay, Stage, StagePlaceholder } from "./Stage";
import { usePlayer } from "./usePlayer";

type LoopingClipProps = {
  video: string;
  frames: FrameInterval;
  event: EventView | null;
  onClick?: (frame: number, point: Point) => void;
  /** Called whenever another frame is on screen. */
  onShow?: (frame: number) => void;
};

/** Plays `frames` repeatedly, with the box of `event`. Its `key` must cover `video` and `frames`. */
export function LoopingClip({ video, frames, event, onClick, onShow }: LoopingClipProps) {
  const { value: player, error } = usePlayer(video, frames);
  useCommands([{ keys: ["Space"], description: "Play or pause the clip", run: () => player?.togglePlayback() }]);
  const frame = player?.shown.value?.frame ?? frames.first;
  const shown = player?.shown.value;
  useLayoutEffect(() => shown && onShow?.(shown.frame), [shown]);
  const box = event && interpolateBox(event.boxes, frame);
  return (
    <div class="clip">
      {player ? (
        <Stage player={player} onClick={onClick}>
          {box && (
            <BoxOverlay
              size={player.info.size}
              box={box}
              color={getClassColor(event.label)}
              kind="drawn"
              caption={event.label}
            />
          )}
        </Stage>
      ) : (
        <StagePlaceholder error={error} />
      )}
      <div
        class="clip-position"
        style={{ width: formatPercent((frame - frames.first + 1) / (frames.last - frames.first + 1)) }}
      />
    </div>
  );
}
