import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { useCommands } from "../commands";
import { formatTime } from "../format";
import type { FramePlayer } from "../player/FramePlayer";
import type { FrameInterval } from "../types";
import { ActionButton } from "../widgets";

const SPEEDS = [1, 2, 4, 0.25, 0.5];

/** The controls that move the player. `children` are placed beside them. */
export function Transport({
  player,
  shots,
  children,
}: {
  player: FramePlayer;
  shots?: FrameInterval[];
  children: ComponentChildren;
}) {
  const frameInput = useRef<HTMLInputElement>(null);
  const [typedText, setTypedText] = useState<string>();
  const frame = player.shown.value?.frame ?? player.target.value;
  const stepFrames = (count: number) => player.seek(player.target.value + count);
  const changeSpeed = () => (player.speed.value = SPEEDS[SPEEDS.indexOf(player.speed.value) + 1] ?? 1);
  const seekShot = (isNext: boolean) => {
    const shot = isNext
      ? shots?.find(({ first }) => first > player.target.value)
      : shots?.findLast(({ first }) => first < player.target.value);
    return shot && player.seek(shot.first);
  };
  useCommands([
    { keys: ["Space"], description: "Play or pause", run: () => player.togglePlayback() },
    {
      keys: ["←", "→"],
      description: "One frame back or forward",
      repeats: true,
      run: (index) => stepFrames(2 * index - 1),
    },
    {
      keys: ["Shift+←", "Shift+→"],
      description: "One second back or forward",
      repeats: true,
      run: (index) => stepFrames((2 * index - 1) * Math.ceil(player.frameRate - 0.5)),
    },
    { keys: ["PageUp", "PageDown"], description: "Previous or next shot", run: (index) => seekShot(index === 1) },
    {
      keys: ["Home", "End"],
      description: "First or last frame",
      run: (index) => player.seek(index * player.frames.last),
    },
    { keys: ["G"], description: "Go to a frame number", run: () => frameInput.current?.select() },
    { keys: ["V"], description: "Change the speed", run: changeSpeed },
  ]);
  return (
    <div class="transport row">
      <button
        type="button"
        class="button play"
        aria-label={player.isPlaying.value ? "Pause" : "Play"}
        title="Play or pause (Space)"
        onClick={() => player.togglePlayback()}
      >
        <i class={player.isPlaying.value ? "pause-icon" : "play-icon"} />
      </button>
      <ActionButton kind="quiet" title="Speed (V)" onClick={changeSpeed}>
        {player.speed.value}×
      </ActionButton>
      <span class="time">{formatTime(player.getSeconds(frame))}</span>
      <label class="frame-number muted grow" title="Frames count from 0 (G)">
        frame
        <input
          ref={frameInput}
          aria-label="Frame"
          inputMode="numeric"
          style={{ width: `${String(player.frames.last).length + 2}ch` }}
          value={typedText ?? frame}
          onInput={(event) => setTypedText(event.currentTarget.value)}
          onBlur={() => setTypedText(undefined)}
          onKeyDown={(event) => {
            const text = event.currentTarget.value.trim();
            if (event.key === "Enter" && /^\d+$/.test(text)) {
              player.seek(Number(text));
            }
            if (event.key === "Enter" || event.key === "Escape") {
              event.currentTarget.blur();
            }
          }}
        />
        / {player.frames.last}
      </label>
      {children}
    </div>
  );
}
