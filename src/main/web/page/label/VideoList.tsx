import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { api } from "../api";
import { useCommands } from "../commands";
import { formatCount } from "../format";
import { labelRevision, openVideo, playerLocation } from "../store";
import type { VideoProgress } from "../types";
import { useRequest } from "../useRequest";

const ROW_HEIGHT = 30;

/** Only the rows in view are rendered, since there may be thousands. */
export function VideoList({ videos, errorsByVideo }: { videos: string[]; errorsByVideo: Record<string, string> }) {
  const [filter, setFilter] = useState("");
  const [scrollTop, setScrollTop] = useState(0);
  const filterInput = useRef<HTMLInputElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const progress = useRequest(
    async () => new Map(Object.entries(await api.getProgress())),
    [labelRevision.value],
  ).value;
  const errors = new Map(Object.entries(errorsByVideo));
  const matches = useMemo(
    () => videos.filter((video) => video.toLowerCase().includes(filter.normalize().toLowerCase())),
    [videos, filter],
  );
  const currentIndex = matches.indexOf(playerLocation.value?.video ?? "");
  const startedCount = useMemo(() => videos.filter((video) => progress?.has(video)).length, [videos, progress]);

  const openIfPresent = (video?: string) => video !== undefined && openVideo(video);
  useCommands([
    {
      keys: ["↑", "↓"],
      description: "Previous or next video",
      run: (index) => openIfPresent(matches[currentIndex + 2 * index - 1]),
    },
    {
      keys: ["U"],
      description: "Next video without labels",
      run: () => openIfPresent([...matches.slice(currentIndex + 1), ...matches].find((video) => !progress?.has(video))),
    },
    { keys: ["/"], description: "Filter the videos", run: () => filterInput.current?.select() },
  ]);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (element && currentIndex >= 0) {
      const top = currentIndex * ROW_HEIGHT;
      element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + ROW_HEIGHT - element.clientHeight));
    }
  }, [currentIndex]);

  const firstIndex = Math.floor(scrollTop / ROW_HEIGHT);
  return (
    <section class="panel videos">
      <h2>
        Videos
        <span class="muted">
          {startedCount} of {videos.length} labeled
        </span>
      </h2>
      <progress value={startedCount} max={videos.length} aria-label="Labeled videos" />
      <input
        ref={filterInput}
        placeholder="Filter by name"
        aria-label="Filter the videos"
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter") {
            openIfPresent(matches[0]);
          }
          if (event.key === "Enter" || event.key === "Escape") {
            event.currentTarget.blur();
          }
        }}
      />
      <div class="scroller" ref={scroller} onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}>
        <div style={{ height: `${matches.length * ROW_HEIGHT}px`, paddingTop: `${firstIndex * ROW_HEIGHT}px` }}>
          {matches.slice(firstIndex, firstIndex + Math.ceil(screen.height / ROW_HEIGHT)).map((video, offset) => (
            <button
              type="button"
              key={video}
              class="list-row"
              aria-current={firstIndex + offset === currentIndex}
              title={video}
              onClick={() => openVideo(video)}
            >
              <bdi class="truncated grow">{video}</bdi>
              {errors.has(video) ? (
                <span class="badge error" title={errors.get(video)}>
                  unreadable
                </span>
              ) : (
                <ProgressBadges progress={progress?.get(video)} />
              )}
            </button>
          ))}
        </div>
        {matches.length === 0 && <p class="muted">No video has this in its name.</p>}
      </div>
    </section>
  );
}

function ProgressBadges({ progress }: { progress?: VideoProgress }) {
  return progress ? (
    <>
      {progress.status && <span class="badge done">{progress.status === "empty" ? "empty" : "done"}</span>}
      {progress.status !== "empty" && (
        <span class="badge" title={formatCount(progress.instanceCount, "labeled action")}>
          {progress.instanceCount}
        </span>
      )}
    </>
  ) : null;
}
