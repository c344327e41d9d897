import { signal } from "@preact/signals";
import { useCommands } from "../commands";
import { containsFrame, interpolateBox } from "../geometry";
import type { FramePlayer } from "../player/FramePlayer";
import { BoxOverlay, toPosition } from "../player/Stage";
import { getClassColor, selectedId } from "../store";
import type { VideoContent } from "../types";
import type { BoxPreviews } from "./BoxPreviews";

const showsEvents = signal(true);

/** The labels and the events on the frame that is on screen. */
export function FrameOverlays({
  player,
  content,
  previews,
}: {
  player: FramePlayer;
  content: VideoContent;
  previews: BoxPreviews;
}) {
  const { size } = player.info;
  useCommands([
    {
      keys: ["H"],
      description: "Hide or show the detected boxes",
      run: () => (showsEvents.value = !showsEvents.value),
    },
  ]);
  const frame = player.shown.value?.frame ?? -1;
  return (
    <>
      {content.events
        .filter((event) => showsEvents.value && containsFrame(event.frames, frame))
        .map((event, index) => {
          const box = interpolateBox(event.boxes, frame);
          return (
            box && (
              <BoxOverlay
                key={index}
                size={size}
                box={box}
                kind="detected"
                color={getClassColor(event.label)}
                caption={`${event.label} ${event.score.toFixed(2)}`}
              />
            )
          );
        })}
      {content.labels.instances.map((entry) => {
        const drawnBox = entry.boxes.find((box) => box.frame === frame)?.box;
        const box = drawnBox ?? previews.findBox(entry, frame);
        return (
          box && (
            <BoxOverlay
              key={entry.id}
              size={size}
              box={box}
              kind={drawnBox ? "drawn" : "estimated"}
              color={getClassColor(entry.label)}
              caption={entry.label}
              isSelected={entry.id === selectedId.value}
            />
          )
        );
      })}
      {content.labels.instances.map((entry) => {
        const point = entry.points.find((click) => click.frame === frame)?.point;
        return (
          point && (
            <button
              type="button"
              key={entry.id}
              class="click"
              aria-label={`Select this ${entry.label}`}
              style={{ ...toPosition(size, point), "--color": getClassColor(entry.label) }}
              onPointerDown={(event) => event.stopPropagation()}
              onClick={() => (selectedId.value = entry.id)}
            />
          )
        );
      })}
    </>
  );
}
