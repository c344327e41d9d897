import { api } from "../api";
import { useCommands } from "../commands";
import { formatCount, formatTime } from "../format";
import { getAnchorFrame } from "../geometry";
import type { FramePlayer } from "../player/FramePlayer";
import { revertEdit, selectedId, submitEdit } from "../store";
import type { Entry, MarkedRange, VideoContent } from "../types";
import { ActionButton, ClassName } from "../widgets";

type Row = { id: string; frame: number; label: string | null; detail: string; isNew: boolean };

/** The labels of the open video, in order of time. */
export function EntryList({ player, labels }: { player: FramePlayer; labels: VideoContent["labels"] }) {
  const rows = [
    ...labels.instances.map((entry) => toRow(entry, describeInstance(entry))),
    ...labels.rejections.map((entry) => toRow(entry, "rejected")),
    ...labels.marks.map((mark) => ({
      id: mark.id,
      frame: mark.frames?.first ?? 0,
      label: mark.label,
      detail: describeMark(mark),
      isNew: false,
    })),
  ].sort((a, b) => a.frame - b.frame);

  const selectRow = (row?: Row) => {
    if (row) {
      selectedId.value = row.id;
      player.seek(row.frame);
    }
  };
  const selectAdjacentRow = (isNext: boolean) => {
    const frame = player.target.value;
    const index = rows.findIndex((row) => row.id === selectedId.value && row.frame === frame);
    const nearest = isNext ? rows.find((row) => row.frame >= frame) : rows.findLast((row) => row.frame <= frame);
    selectRow(index < 0 ? nearest : rows[index + (isNext ? 1 : -1)]);
  };
  const deleteEntry = (id?: string) =>
    submitEdit(() => api.applyEdit({ type: "delete", video: player.info.name, id: id ?? requireSelectedId() }));
  useCommands([
    {
      keys: [",", "."],
      description: "Select the previous or next label",
      run: (index) => selectAdjacentRow(index === 1),
    },
    { keys: ["Delete", "Backspace"], description: "Delete the selected label", run: () => deleteEntry() },
  ]);

  return (
    <>
      <h2>In this video</h2>
      <div class="scroller">
        {rows.length === 0 && <p class="muted">No labels yet.</p>}
        {rows.map((row) => (
          <div key={row.id} class="entry">
            <button
              type="button"
              class="list-row"
              aria-current={row.id === selectedId.value}
              onClick={() => selectRow(row)}
            >
              {row.label === null ? <span>All classes</span> : <ClassName label={row.label} />}
              {row.isNew && (
                <span class="badge new" title="The model has not seen this label">
                  new
                </span>
              )}
              <small class="muted">
                {formatTime(player.getSeconds(row.frame))} · {row.detail}
              </small>
            </button>
            <button
              type="button"
              class="delete"
              aria-label="Delete this label"
              title="Delete this label"
              onClick={() => deleteEntry(row.id)}
            >
              ×
            </button>
          </div>
        ))}
      </div>
      <div class="row">
        <ActionButton shortcut="Ctrl+Z" onClick={() => revertEdit("undo")}>
          Undo
        </ActionButton>
        <ActionButton shortcut="Ctrl+Y" onClick={() => revertEdit("redo")}>
          Redo
        </ActionButton>
      </div>
    </>
  );
}

export function requireSelectedId(): string {
  if (selectedId.value === undefined) {
    throw new Error("no label is selected; click on one in the list or the timeline");
  }
  return selectedId.value;
}

function toRow(entry: Entry, detail: string): Row {
  return { id: entry.id, frame: getAnchorFrame(entry), label: entry.label, detail, isNew: entry.isNew };
}

function describeInstance({ points, boxes, extent }: Entry): string {
  return [
    points.length > 0 && (points.length === 1 ? "click" : formatCount(points.length, "click")),
    boxes.length > 0 && (boxes.length === 1 ? "box" : `${boxes.length} boxes`),
    extent.length > 0 && "start and end",
  ]
    .filter(Boolean)
    .join(", ");
}

export function describeMark({ status, frames }: MarkedRange): string {
  return `${status === "empty" ? "nothing happens" : "all labeled"}${frames ? "" : ", whole video"}`;
}
