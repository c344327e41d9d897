import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { api } from "../api";
import { DIGIT_KEYS, useCommands } from "../commands";
import { containsFrame, createInterval, listLabeledFrames } from "../geometry";
import type { FramePlayer } from "../player/FramePlayer";
import { Stage } from "../player/Stage";
import {
  activeClass,
  classes,
  message,
  pendingEditCount,
  playerLocation,
  selectedId,
  showError,
  showMessage,
  status,
  submitEdit,
} from "../store";
import type { Box, FrameInterval, LabelEdit, Point, VideoContent } from "../types";
import { ActionButton } from "../widgets";
import { BoxPreviews } from "./BoxPreviews";
import { requireSelectedId } from "./EntryList";
import { FrameOverlays } from "./FrameOverlays";
import { KeyboardPointer } from "./KeyboardPointer";
import { Timeline } from "./Timeline";
import { Transport } from "./Transport";
import { useShots } from "./useShots";

/** With fewer labels, the hint suggests labeling rather than training. */
const SUGGESTED_LABEL_COUNT = 10;

/** Turns the gestures on one video into edits. */
export function VideoEditor({ player, content }: { player: FramePlayer; content: VideoContent }) {
  const video = player.info.name;
  const shots = useShots(video);
  const previews = useMemo(() => new BoxPreviews(player), [player]);
  // A time range that is not saved yet. It may have only one end.
  const [draft, setDraft] = useState<Partial<FrameInterval>>({});
  const draftRange =
    draft.first !== undefined && draft.last !== undefined ? createInterval(draft.first, draft.last) : undefined;
  const selected = content.labels.instances.find(({ id }) => id === selectedId.value);
  const doneMark = content.labels.marks.find((mark) => !mark.frames && !mark.label && mark.status === "reviewed");

  useLayoutEffect(() => player.seek(playerLocation.value?.frame ?? player.target.value), [playerLocation.value]);
  useEffect(
    () => () => {
      // The Label screen reopens on this frame.
      if (playerLocation.peek()?.video === video) {
        playerLocation.value = { video, frame: player.target.peek() };
      }
    },
    [],
  );
  useEffect(() => {
    const unsubscribe = player.target.subscribe(() => void previews.update(content.labels.instances));
    return () => {
      unsubscribe();
      void previews.update([]);
    };
  }, [content]);

  const saveEdit = async (createEdit: () => LabelEdit) => {
    if (await submitEdit(() => api.applyEdit(createEdit()))) {
      // A range that was started while the edit was being saved is kept.
      setDraft((current) => (current === draft ? {} : current));
    }
  };
  const addInstance = (createEdit: (label: string) => LabelEdit) => {
    const label = activeClass.value;
    return label === undefined ? showError("Name a class first, at the top right.") : saveEdit(() => createEdit(label));
  };
  const addClick = (frame: number, point: Point) =>
    addInstance((label) => ({ type: "add-click", video, label, frame, point }));

  // A selection that is still being saved is the one that the user has just made.
  const isSelectionPending = () =>
    pendingEditCount.value > 0 ||
    (selectedId.value !== undefined &&
      !Object.values(content.labels)
        .flat()
        .some(({ id }) => id === selectedId.value));
  const drawBox = (frame: number, box: Box) =>
    isSelectionPending() ||
    (selected &&
      (previews.findKeyframe(selected, frame) !== undefined ||
        selected.extent.some((range) => containsFrame(range, frame))))
      ? saveEdit(() => ({ type: "set-box", video, id: requireSelectedId(), frame, box }))
      : addInstance((label) => ({ type: "add-box", video, label, frame, box }));

  /** A range around the selected instance is its extent. Any other is kept for "nothing happens". */
  const selectRange = (frames: FrameInterval) => {
    if (
      isSelectionPending() ||
      (selected &&
        [...listLabeledFrames(selected), ...selected.extent.flatMap(Object.values)].some((frame) =>
          containsFrame(frames, frame),
        ))
    ) {
      return saveEdit(() => ({ type: "set-extent", video, id: requireSelectedId(), frames }));
    }
    selectedId.value = undefined;
    return setDraft(frames);
  };
  const setRangeEnd = (end: keyof FrameInterval) => {
    const frame = player.target.value;
    const distanceTo = (range: FrameInterval) => Math.abs(range[end] - frame);
    const current = selected?.extent.toSorted((a, b) => distanceTo(a) - distanceTo(b))[0] ?? draft;
    const { first, last }: Partial<FrameInterval> = { ...current, [end]: frame };
    return first === undefined || last === undefined
      ? setDraft({ first, last })
      : selectRange(createInterval(first, last));
  };
  const markEmpty = (frames: FrameInterval | null) =>
    saveEdit(() => ({ type: "mark", video, frames, status: "empty" }));
  const markRangeEmpty = () => {
    const frames = draftRange ?? shots?.find((shot) => containsFrame(shot, player.target.value));
    if (!frames) {
      return showMessage("The shots are not known yet. Drag over a range of the timeline first.");
    }
    return markEmpty(frames.first === 0 && frames.last === player.frames.last ? null : frames);
  };
  const toggleDone = () =>
    saveEdit(() =>
      doneMark ? { type: "delete", video, id: doneMark.id } : { type: "mark", video, frames: null, status: "reviewed" },
    );
  const relabelSelected = (label?: string) =>
    label !== undefined && saveEdit(() => ({ type: "relabel", video, id: requireSelectedId(), label }));

  useCommands([
    { keys: ["I"], description: "The action or the range starts here", run: () => setRangeEnd("first") },
    { keys: ["O"], description: "It ends here", run: () => setRangeEnd("last") },
    { keys: ["N"], description: "Nothing happens in the range, or in this shot", run: markRangeEmpty },
    { keys: ["Shift+N"], description: "Nothing happens in this video", run: () => markEmpty(null) },
    { keys: ["F"], description: "Done: every action here is labeled", run: toggleDone },
    {
      keys: DIGIT_KEYS.map((key) => `Shift+${key}`),
      keyLabel: "Shift+1 … 0",
      description: "Change the selected label's class",
      run: (index) => relabelSelected(classes.value[index]),
    },
    {
      keys: ["Esc"],
      description: "Deselect",
      run: () => {
        selectedId.value = undefined;
        message.value = undefined;
        setDraft({});
      },
    },
  ]);

  return (
    <>
      <p class="hint">{getHint(draft, selected?.label)}</p>
      <Stage player={player} onClick={addClick} onDrawBox={drawBox}>
        <FrameOverlays player={player} content={content} previews={previews} />
        <KeyboardPointer player={player} onClick={addClick} onDrawBox={drawBox} />
      </Stage>
      <Transport player={player} shots={shots}>
        <ActionButton
          shortcut="I"
          title="The selected action starts on this frame"
          onClick={() => setRangeEnd("first")}
        >
          Start
        </ActionButton>
        <ActionButton shortcut="O" title="The selected action ends on this frame" onClick={() => setRangeEnd("last")}>
          End
        </ActionButton>
        <ActionButton
          shortcut="N"
          title="No action takes place in the selected range, or else in this shot"
          onClick={markRangeEmpty}
        >
          Nothing here
        </ActionButton>
        <ActionButton
          shortcut="F"
          kind={doneMark && "accept"}
          title="Every action in this video is labeled"
          onClick={toggleDone}
        >
          Done
        </ActionButton>
      </Transport>
      <Timeline player={player} shots={shots} content={content} draft={draft} onSelectRange={selectRange} />
    </>
  );
}

/** Says what to do next. */
function getHint({ first, last }: Partial<FrameInterval>, selectedLabel?: string): string {
  if (activeClass.value === undefined) {
    return "Start by naming an action that you want to find, at the top right.";
  }
  if (first !== undefined && last !== undefined) {
    return `Frames ${first} to ${last} are selected. Press N if nothing happens in them, or Esc.`;
  }
  if (first !== undefined || last !== undefined) {
    return `Not saved yet: go to the ${first === undefined ? "start and press I" : "end and press O"}.`;
  }
  if (selectedLabel !== undefined) {
    return `“${selectedLabel}” is saved. Optional: drag on the picture to correct its box, or along the Labels lane for its start and end.`;
  }
  const canTrain = !status.value?.model && (status.value?.labelCount ?? 0) >= SUGGESTED_LABEL_COUNT;
  return `Go to the middle of a “${activeClass.value}” and click on the actor. ${canTrain ? "Press T to train at any time." : "Space plays, ↓ opens the next video."}`;
}
