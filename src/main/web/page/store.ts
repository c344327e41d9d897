// The state that all screens share, and the actions that change it.

import { computed, signal } from "@preact/signals";
import { api } from "./api";
import { formatError } from "./format";
import type { EditResult, Overview, WorkspaceStatus } from "./types";

export type Screen = "label" | "train" | "review" | "results";

const POLL_INTERVAL_MILLISECONDS = 500;
const CLASS_COLORS = [
  "#ffb340",
  "#5aa9ff",
  "#4cd48a",
  "#ff7ab8",
  "#b494ff",
  "#3fd7dc",
  "#f0e05a",
  "#ff8560",
  "#a3d84e",
  "#d3b596",
];

export const overview = signal<Overview>();
export const status = signal<WorkspaceStatus>();
export const connectionError = signal<string>();
export const screen = signal<Screen>("label");
export const pendingEditCount = signal(0);

/** The outcome of the last action. An error stays until the next action. */
export const message = signal<{ text: string; isError: boolean }>();

/** The video of the Label screen. Each new object makes its player seek to `frame`. */
export const playerLocation = signal<{ video: string; frame?: number }>();

/** The selected instance, rejection or mark of that video. */
export const selectedId = signal<string>();

export const chosenClass = signal<string>();
export const classes = computed(() => status.value?.classes.map(({ label }) => label) ?? []);

/** A class that is still being saved can be used already, since edits are sent in order. */
export const activeClass = computed(() =>
  chosenClass.value !== undefined && (pendingEditCount.value > 0 || classes.value.includes(chosenClass.value))
    ? chosenClass.value
    : classes.value[0],
);

export const labelRevision = computed(() => status.value?.labelRevision);
export const modelRevision = computed(() => status.value?.training.modelRevision);
export const isTraining = computed(() => status.value?.training.phase === "training");

let latestStatusRequest = 0;
let editQueue: Promise<unknown> = Promise.resolve();

export function getClassColor(label: string): string {
  return CLASS_COLORS[classes.value.indexOf(label) % CLASS_COLORS.length] ?? "#9aa4b2";
}

export function showMessage(text: string): void {
  message.value = { text, isError: false };
}

export function showError(error: unknown): void {
  message.value = { text: formatError(error), isError: true };
}

export function openVideo(video: string, frame?: number): void {
  selectedId.value = undefined;
  playerLocation.value = { video, frame };
  screen.value = "label";
}

/** A response that a later request has overtaken is dropped. */
async function refreshStatus(): Promise<void> {
  const request = ++latestStatusRequest;
  try {
    overview.value ??= await api.getOverview();
    const latest = await api.getStatus();
    if (request === latestStatusRequest && JSON.stringify(latest) !== JSON.stringify(status.value)) {
      status.value = latest;
    }
    connectionError.value = undefined;
  } catch (error) {
    connectionError.value = formatError(error);
  }
}

export async function pollStatus(): Promise<void> {
  if (!document.hidden || !status.value) {
    await refreshStatus();
  }
  setTimeout(pollStatus, POLL_INTERVAL_MILLISECONDS);
}

/**
 * Calls `send` after all earlier edits have finished, so that it sees the selection that they leave.
 * Resolves to undefined if the edit was not saved.
 */
export function submitEdit(
  send: () => Promise<EditResult>,
  errorPrefix = "Not saved",
): Promise<EditResult | undefined> {
  pendingEditCount.value++;
  message.value = undefined;
  const outcome = editQueue.then(async () => {
    try {
      const result = await send();
      selectedId.value = result.video === playerLocation.value?.video ? (result.id ?? undefined) : undefined;
      return result;
    } catch (error) {
      showError(`${errorPrefix}: ${formatError(error)}`);
      return undefined;
    } finally {
      await refreshStatus();
      pendingEditCount.value--;
    }
  });
  editQueue = outcome;
  return outcome;
}

/** Runs `request` after the pending edits, so that a training includes them. */
export async function submitCommand(request: () => Promise<unknown>): Promise<void> {
  message.value = undefined;
  await editQueue;
  await request().catch(showError);
  await refreshStatus();
}

export function startTraining(isFull: boolean): Promise<void> {
  return submitCommand(async () => {
    if (isTraining.value) {
      throw new Error("A training is running. Wait for it, or cancel it with Shift+C.");
    }
    await api.startTraining(isFull);
    if (!status.value?.model) {
      screen.value = "train";
    }
  });
}

/** On the Label screen, the player moves to what was undone or redone. */
export async function revertEdit(direction: "undo" | "redo"): Promise<EditResult | undefined> {
  const result = await submitEdit(api[direction], `Cannot ${direction}`);
  if (result) {
    showMessage(direction === "undo" ? "Undone." : "Redone.");
    if (result.video !== null && screen.value === "label") {
      playerLocation.value = { video: result.video, frame: result.frame ?? undefined };
    }
  }
  return result;
}
