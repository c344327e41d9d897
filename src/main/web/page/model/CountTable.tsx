import { useState } from "preact/hooks";
import type { EventCount } from "../types";
import { ActionButton, ClassName } from "../widgets";

export type EventFilter = { video?: string; label?: string };

const ROW_COUNT_INCREMENT = 200;

type CountTableProps = {
  counts: EventCount[];
  labels: string[];
  filter: EventFilter;
  onFilter: (filter: EventFilter) => void;
};

/** The number of events per video and class. Each number filters the list of events. */
export function CountTable({ counts, labels, filter, onFilter }: CountTableProps) {
  const [maxRowCount, setMaxRowCount] = useState(ROW_COUNT_INCREMENT);
  const countsByVideo = Map.groupBy(counts, ({ video }) => video);
  const renderRow = (video: string | undefined, rowCounts: EventCount[]) => (
    <tr key={video} class={video === undefined ? "total" : ""}>
      <td>
        <bdi class="truncated" title={video}>
          {video ?? "All videos"}
        </bdi>
      </td>
      {[undefined, ...labels].map((label) => {
        const sum = rowCounts.reduce(
          (total, entry) => total + ((label ?? entry.label) === entry.label ? entry.count : 0),
          0,
        );
        return (
          <td key={label}>
            <button
              type="button"
              disabled={sum === 0}
              aria-current={filter.video === video && filter.label === label}
              onClick={() => onFilter({ video, label })}
            >
              {sum || "·"}
            </button>
          </td>
        );
      })}
    </tr>
  );
  return (
    <section class="card counts">
      <table>
        <thead>
          <tr>
            <th>Video</th>
            <th>All</th>
            {labels.map((label) => (
              <th key={label}>
                <ClassName label={label} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {renderRow(undefined, counts)}
          {[...countsByVideo].slice(0, maxRowCount).map(([video, rowCounts]) => renderRow(video, rowCounts))}
        </tbody>
      </table>
      {countsByVideo.size > maxRowCount && (
        <ActionButton onClick={() => setMaxRowCount(maxRowCount + ROW_COUNT_INCREMENT)}>Show more videos</ActionButton>
      )}
    </section>
  );
}
