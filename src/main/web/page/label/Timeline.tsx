import { useEffect, useRef, useState } from "preact/hooks";
import { useCommands } from "../commands";
import { formatPercent, formatTime } from "../format";
import { clamp, containsFrame, createInterval, getAnchorFrame, listLabeledFrames } from "../geometry";
import type { FramePlayer } from "../player/FramePlayer";
import { getClassColor, selectedId, status } from "../store";
import type { FrameInterval, VideoContent } from "../types";
import { describeMark } from "./EntryList";

const MIN_VISIBLE_FRAME_COUNT = 30;
const TICK_COUNT = 6;
const MAX_ROW_COUNT = 3;

/** A pointer that moves fewer screen pixels than this has clicked. */
const MIN_DRAG_DISTANCE = 4;

/** A position within this many screen pixels of a keyframe of the video snaps to it, which is much faster to decode. */
const SNAP_DISTANCE = 1;

/** An instance with more labeled frames shows only its extent. */
const MAX_KEYFRAME_MARKER_COUNT = 50;

type TimelineProps = {
  player: FramePlayer;
  shots?: FrameInterval[];
  content: VideoContent;
  draft: Partial<FrameInterval>;
  onSelectRange: (frames: FrameInterval) => void;
};

/** Lanes of shots, labels and detections. Dragging scrubs, and in the Labels lane it also selects a range. */
export function Timeline({ player, shots, content, draft, onSelectRange }: TimelineProps) {
  const { frameCount } = player.info;
  const [view, setView] = useState({ first: 0, count: frameCount });
  const [draggedRange, setDraggedRange] = useState<FrameInterval>();
  const press = useRef<{ frame: number; clientX: number; selectsRange: boolean }>(null);

  const moveView = (first: number, count: number) =>
    setView({ first: clamp(Math.round(first), 0, frameCount - count), count });
  const zoomView = (factor: number, centerFrame: number) => {
    const count = Math.min(frameCount, Math.max(MIN_VISIBLE_FRAME_COUNT, Math.round(view.count * factor)));
    moveView(centerFrame - ((centerFrame - view.first) * count) / view.count, count);
  };
  useCommands([
    {
      keys: ["-", "+", "="],
      keyLabel: "+ −",
      description: "Zoom the timeline, as the wheel does",
      run: (index) => zoomView(index === 0 ? 2 : 0.5, player.target.value),
    },
  ]);
  useEffect(
    () =>
      player.target.subscribe((frame) =>
        setView((current) =>
          frame >= current.first && frame < current.first + current.count
            ? current
            : { ...current, first: clamp(frame - Math.round(current.count / 2), 0, frameCount - current.count) },
        ),
      ),
    [player],
  );

  const toFrame = (event: MouseEvent) => {
    const bounds = (event.currentTarget as Element).getBoundingClientRect();
    const frame =
      view.first + clamp(Math.floor((view.count * (event.clientX - bounds.left)) / bounds.width), 0, view.count - 1);
    const distanceTo = (other: number) => Math.abs(other - frame);
    const keyframe = player.info.keyframes.reduce((a, b) => (distanceTo(b) < distanceTo(a) ? b : a), Infinity);
    return distanceTo(keyframe) <= (SNAP_DISTANCE * view.count) / bounds.width ? keyframe : frame;
  };
  const toSpan = ({ first, last }: FrameInterval) => ({
    left: formatPercent((first - view.first) / view.count),
    width: formatPercent((last - first + 1) / view.count),
  });
  const isVisible = ({ first, last }: FrameInterval) => last >= view.first && first < view.first + view.count;
  const videoClasses = [...new Set([...content.labels.instances, ...content.events].map(({ label }) => label))].sort();
  const toClassStyle = (label: string) => ({
    "--color": getClassColor(label),
    "--row": videoClasses.indexOf(label) % MAX_ROW_COUNT,
  });
  const draftFrame = draft.first ?? draft.last;
  const selection =
    draggedRange ?? (draftFrame === undefined ? undefined : createInterval(draftFrame, draft.last ?? draftFrame));

  return (
    <div class="timeline" style={{ "--row-count": clamp(videoClasses.length, 1, MAX_ROW_COUNT) }}>
      <div class="lane-names">
        <span />
        <span>Shots</span>
        <span>Labels</span>
        <span>Detected</span>
      </div>
      <div
        class="lanes"
        onWheel={(event) => zoomView(Math.exp(clamp(event.deltaY, -100, 100) / 300), toFrame(event))}
        onPointerDown={(event) => {
          const target = event.target as HTMLElement;
          selectedId.value = target.dataset.id ?? selectedId.value;
          player.seek(Number(target.dataset.frame ?? toFrame(event)));
          press.current = {
            frame: player.target.value,
            clientX: event.clientX,
            selectsRange: target.closest(".label-lane") !== null,
          };
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={(event) => {
          if (press.current && (draggedRange || Math.abs(event.clientX - press.current.clientX) >= MIN_DRAG_DISTANCE)) {
            player.seek(toFrame(event));
            setDraggedRange(
              press.current.selectsRange ? createInterval(press.current.frame, toFrame(event)) : undefined,
            );
          }
        }}
        onPointerUp={(event) => {
          if (press.current?.selectsRange && Math.abs(event.clientX - press.current.clientX) >= MIN_DRAG_DISTANCE) {
            onSelectRange(createInterval(press.current.frame, toFrame(event)));
          }
        }}
        onLostPointerCapture={() => {
          press.current = null;
          setDraggedRange(undefined);
        }}
      >
        <div class="ruler">
          {Array.from({ length: TICK_COUNT }, (_, index) => (
            <span key={index}>
              {formatTime(player.getSeconds(view.first + Math.round((index * view.count) / TICK_COUNT)))}
            </span>
          ))}
        </div>
        <div class="lane">
          {shots ? (
            shots.filter(isVisible).map((shot) => <i key={shot.first} class="shot" style={toSpan(shot)} />)
          ) : (
            <small>Finding the cuts…</small>
          )}
        </div>
        <div class="lane label-lane">
          {content.labels.marks.map((mark) => (
            <i
              key={mark.id}
              class={`mark ${mark.status} ${mark.id === selectedId.value ? "selected" : ""}`}
              title={describeMark(mark)}
              style={toSpan(mark.frames ?? player.frames)}
            />
          ))}
          {content.labels.rejections.flatMap((entry) =>
            entry.extent
              .filter(isVisible)
              .map((range) => (
                <i
                  key={`${entry.id}:${range.first}`}
                  class="rejection"
                  title={`rejected ${entry.label}`}
                  data-id={entry.id}
                  style={toSpan(range)}
                />
              )),
          )}
          {content.labels.instances.flatMap((entry) => {
            const selectionClass = entry.id === selectedId.value ? "selected" : "";
            const keyframes = listLabeledFrames(entry);
            return [
              ...entry.extent
                .filter(isVisible)
                .map((range) => (
                  <i
                    key={`${entry.id}:range:${range.first}`}
                    class={`extent ${selectionClass}`}
                    title={entry.label}
                    data-id={entry.id}
                    style={{ ...toSpan(range), ...toClassStyle(entry.label) }}
                  />
                )),
              ...[...new Set(keyframes.length > MAX_KEYFRAME_MARKER_COUNT ? [getAnchorFrame(entry)] : keyframes)]
                .filter((frame) => containsFrame({ first: view.first, last: view.first + view.count - 1 }, frame))
                .map((frame) => (
                  <i
                    key={`${entry.id}:${frame}`}
                    class={`keyframe ${selectionClass}`}
                    title={entry.label}
                    data-id={entry.id}
                    data-frame={frame}
                    style={{ left: toCenter(view, frame), ...toClassStyle(entry.label) }}
                  />
                )),
            ];
          })}
        </div>
        <div class="lane">
          {!status.value?.model && <small>A trained model's events appear here.</small>}
          {content.events
            .filter(({ frames }) => isVisible(frames))
            .map((event, index) => (
              <i
                key={index}
                class="event"
                title={`${event.label} ${event.score.toFixed(2)}`}
                style={{ ...toSpan(event.frames), ...toClassStyle(event.label) }}
              />
            ))}
        </div>
        {selection && <i class="range-selection" style={toSpan(selection)} />}
        <Playhead player={player} view={view} />
      </div>
    </div>
  );
}

type View = { first: number; count: number };

function toCenter(view: View, frame: number): string {
  return formatPercent((frame + 0.5 - view.first) / view.count);
}

/** Separate, so that playback does not render the lanes again. */
function Playhead({ player, view }: { player: FramePlayer; view: View }) {
  return <i class="playhead" style={{ left: toCenter(view, player.target.value) }} />;
}
