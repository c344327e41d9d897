import { useState } from "preact/hooks";
import { api } from "./api";
import { useCommands } from "./commands";
import { getFileName } from "./format";
import { HelpDialog } from "./HelpDialog";
import { LabelScreen } from "./label/LabelScreen";
import { ResultsScreen } from "./model/ResultsScreen";
import { ReviewScreen } from "./model/ReviewScreen";
import { TrainScreen } from "./model/TrainScreen";
import { Notices, Toast } from "./Notices";
import {
  connectionError,
  isTraining,
  overview,
  pendingEditCount,
  revertEdit,
  type Screen,
  screen,
  startTraining,
  status,
  submitCommand,
} from "./store";
import type { Overview, WorkspaceStatus } from "./types";
import { ActionButton, Shortcut } from "./widgets";

const TABS: { name: Screen; title: string; key: string }[] = [
  { name: "label", title: "Label", key: "L" },
  { name: "train", title: "Model", key: "M" },
  { name: "review", title: "Review", key: "R" },
  { name: "results", title: "Results", key: "E" },
];

export function App() {
  const [isHelpOpen, setHelpOpen] = useState(false);
  useCommands(
    [
      ...TABS.map(({ name, title, key }) => ({
        keys: [key],
        description: `Go to ${title}`,
        run: () => (screen.value = name),
      })),
      { keys: ["T"], description: "Train", run: () => startTraining(false) },
      { keys: ["Shift+T"], description: "Train from scratch", run: () => startTraining(true) },
      { keys: ["Shift+C"], description: "Cancel training", run: () => submitCommand(api.cancelTraining) },
      { keys: ["Ctrl+Z"], description: "Undo", run: () => revertEdit("undo") },
      { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], description: "Redo", run: () => revertEdit("redo") },
      { keys: ["?"], description: "Show these keys", run: () => setHelpOpen(true) },
    ],
    "global",
  );
  if (!overview.value || !status.value) {
    return <Notices />;
  }
  const props = { overview: overview.value, status: status.value };
  return (
    <>
      <Header {...props} onHelp={() => setHelpOpen(true)} />
      <Notices />
      {screen.value === "label" && <LabelScreen {...props} />}
      {screen.value === "train" && <TrainScreen {...props} />}
      {screen.value === "review" && <ReviewScreen {...props} />}
      {screen.value === "results" && <ResultsScreen {...props} />}
      <Toast />
      {isHelpOpen && <HelpDialog onClose={() => setHelpOpen(false)} />}
    </>
  );
}

function Header({ overview, status, onHelp }: { overview: Overview; status: WorkspaceStatus; onHelp: () => void }) {
  const isBlocked = connectionError.value !== undefined || status.labelError !== null;
  const changedCount = status.model?.changedLabelCount ?? 0;
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" />
        fewclicks
      </h1>
      <nav>
        {TABS.map(({ name, title, key }) => (
          <button
            type="button"
            key={name}
            aria-current={screen.value === name ? "page" : undefined}
            onClick={() => (screen.value = name)}
          >
            {title}
            <Shortcut name={key} />
          </button>
        ))}
      </nav>
      <span class={`save-state truncated ${isBlocked ? "blocked" : ""}`} title={overview.labelFile}>
        {isBlocked
          ? "Cannot save to"
          : pendingEditCount.value > 0
            ? "Saving to"
            : status.labelCount > 0
              ? "Saved to"
              : "Labels go to"}{" "}
        <bdi>{getFileName(overview.labelFile)}</bdi>
      </span>
      <Activity status={status} />
      <ActionButton kind="primary" shortcut="T" disabled={isTraining.value} onClick={() => startTraining(false)}>
        {changedCount > 0 ? `Train on ${changedCount} new` : "Train"}
      </ActionButton>
      <ActionButton kind="quiet" shortcut="?" onClick={onHelp}>
        Keys
      </ActionButton>
    </header>
  );
}

/** The most important background work. The Model screen has the details. */
function Activity({ status: { training, preparation } }: { status: WorkspaceStatus }) {
  const download = preparation.stages.find(({ name }) => name.startsWith("Downloading"));
  const error = (training.error && "Training failed") || (preparation.error && "Preparation failed");
  const text =
    (training.phase === "training" && "Training") ||
    (training.phase === "detecting" && "Finding events") ||
    (training.isUpdatingActorDetector && "Updating the actor detector") ||
    error ||
    (download && `Downloading models, ${download.completedCount} / ${download.totalCount} MB`) ||
    (preparation.completedCount < preparation.totalCount &&
      `Preparing videos, ${preparation.completedCount} / ${preparation.totalCount}`);
  return text ? (
    <button type="button" class={`activity ${text === error ? "failed" : ""}`} onClick={() => (screen.value = "train")}>
      {text !== error && <i class="spinner" />}
      {text}
    </button>
  ) : null;
}
