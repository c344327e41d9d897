import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import { useCommands } from "../commands";
import { formatCount, formatTime } from "../format";
import { clamp } from "../geometry";
import { LoopingClip } from "../player/LoopingClip";
import { modelRevision, openVideo, submitCommand } from "../store";
import type { ModelSummary, Overview, WorkspaceStatus } from "../types";
import { useRequest } from "../useRequest";
import { ActionButton, ClassName } from "../widgets";
import { CountTable, type EventFilter } from "./CountTable";
import { NoModel } from "./NoModel";

export function ResultsScreen({ overview, status }: { overview: Overview; status: WorkspaceStatus }) {
  return status.model ? (
    <Results
      model={status.model}
      videoCount={overview.videos.length}
      unreadableCount={Object.keys(status.errorsByVideo).length}
    />
  ) : (
    <main>
      <NoModel
        status={status}
        purpose="This screen lists the events of all videos, with counts per class and video, and exports them."
      />
    </main>
  );
}

function downloadFile(name: "events.csv" | "actions.model"): Promise<void> {
  return submitCommand(async () => {
    const href = URL.createObjectURL(await api.getFile(name));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    URL.revokeObjectURL(href);
  });
}

function Results({
  model,
  videoCount,
  unreadableCount,
}: {
  model: ModelSummary;
  videoCount: number;
  unreadableCount: number;
}) {
  const [filter, setFilter] = useState<EventFilter>({});
  const [requestedIndex, setRequestedIndex] = useState(0);
  const [pageIndex, setPageIndex] = useState(0);
  const counts = useRequest(api.getEventCounts, [modelRevision.value]).value ?? [];
  const { value: page, error } = useRequest(
    () => api.getEvents(filter.video, filter.label, pageIndex),
    [modelRevision.value, filter, pageIndex],
  );
  const events = page?.events ?? [];
  const pageCount = page ? Math.ceil(page.matchCount / page.pageLength) : 0;
  const selectedIndex = Math.min(requestedIndex, events.length - 1);
  const selected = events[selectedIndex]?.event;

  const showPage = (index: number) => {
    setPageIndex(clamp(index, 0, pageCount - 1));
    setRequestedIndex(0);
  };
  const applyFilter = (newFilter: EventFilter) => {
    setFilter(newFilter);
    showPage(0);
  };
  const openInPlayer = () => selected && openVideo(selected.video, selected.frames.first);
  useCommands([
    {
      keys: ["↑", "↓"],
      description: "Previous or next event",
      repeats: true,
      run: (index) => setRequestedIndex(Math.max(0, selectedIndex + 2 * index - 1)),
    },
    {
      keys: ["←", "→"],
      description: "Previous or next page of events",
      run: (index) => showPage(pageIndex + 2 * index - 1),
    },
    { keys: ["O", "Enter"], description: "Open the event in the player", run: openInPlayer },
    { keys: ["V"], description: "Show only this event's video", run: () => applyFilter({ video: selected?.video }) },
    { keys: ["C"], description: "Show only this event's class", run: () => applyFilter({ label: selected?.label }) },
    { keys: ["Esc"], description: "Show all events", run: () => applyFilter({}) },
    { keys: ["D"], description: "Export the events", run: () => downloadFile("events.csv") },
    { keys: ["Shift+D"], description: "Download the model", run: () => downloadFile("actions.model") },
  ]);
  useEffect(
    () => void document.querySelector(".event-list [aria-current=true]")?.scrollIntoView({ block: "nearest" }),
    [selectedIndex],
  );

  const unsearchedCount = videoCount - unreadableCount - model.analyzedVideoCount;
  return (
    <main class="results-screen">
      <div class="row summary">
        <h2>
          {formatCount(model.eventCount, "event")} in {formatCount(model.analyzedVideoCount, "video")}
        </h2>
        <span class="warning grow">
          {unsearchedCount > 0 && `Incomplete: ${formatCount(unsearchedCount, "video")} not searched yet. `}
          {unreadableCount > 0 && `${formatCount(unreadableCount, "video")} cannot be read. `}
          {!!model.changedLabelCount &&
            `The model has not seen ${formatCount(model.changedLabelCount, "later change")}.`}
        </span>
        <ActionButton shortcut="Shift+D" onClick={() => downloadFile("actions.model")}>
          Download the model
        </ActionButton>
        <ActionButton kind="primary" shortcut="D" onClick={() => downloadFile("events.csv")}>
          Export events as CSV
        </ActionButton>
      </div>
      <CountTable
        counts={counts}
        labels={model.report.classes.map(({ label }) => label)}
        filter={filter}
        onFilter={applyFilter}
      />
      <section class="card event-list">
        <h2>
          <span class="truncated">{[filter.label, filter.video].filter(Boolean).join(" in ") || "All events"}</span>
          {pageCount > 1 && (
            <span class="row">
              <ActionButton kind="quiet" title="Previous page" onClick={() => showPage(pageIndex - 1)}>
                ←
              </ActionButton>
              {pageIndex + 1} / {pageCount}
              <ActionButton kind="quiet" title="Next page" onClick={() => showPage(pageIndex + 1)}>
                →
              </ActionButton>
            </span>
          )}
        </h2>
        <div class="scroller">
          {error && <p class="notice error">{error}</p>}
          {page?.matchCount === 0 && (
            <p class="muted">No events. Review asks about the weaker candidates, and more labels raise their scores.</p>
          )}
          {events.map(({ event, startSeconds, endSeconds }, index) => (
            <button
              type="button"
              key={index}
              class="list-row"
              aria-current={index === selectedIndex}
              onClick={() => setRequestedIndex(index)}
              onDblClick={openInPlayer}
            >
              <bdi class="truncated" title={event.video}>
                {event.video}
              </bdi>
              <ClassName label={event.label} />
              <span class="muted">
                {formatTime(startSeconds)}–{formatTime(endSeconds)}
              </span>
              <span title="Score">{event.score.toFixed(2)}</span>
            </button>
          ))}
        </div>
      </section>
      {selected && (
        <section class="card preview">
          <LoopingClip
            key={JSON.stringify([selected.video, selected.frames])}
            video={selected.video}
            frames={selected.frames}
            event={selected}
          />
          <ActionButton shortcut="O" onClick={openInPlayer}>
            Open in the player
          </ActionButton>
        </section>
      )}
    </main>
  );
}
