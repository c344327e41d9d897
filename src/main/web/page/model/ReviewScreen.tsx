import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { api } from "../api";
import { DIGIT_KEYS, useCommands } from "../commands";
import { formatCount } from "../format";
import { LoopingClip } from "../player/LoopingClip";
import {
  activeClass,
  chosenClass,
  classes,
  isTraining,
  modelRevision,
  openVideo,
  revertEdit,
  screen,
  showError,
  startTraining,
  submitEdit,
} from "../store";
import type { EditResult, Overview, Question, WorkspaceStatus } from "../types";
import { ActionButton, ClassName, EmptyState, Shortcut } from "../widgets";
import { NoModel } from "./NoModel";

export function ReviewScreen({ overview, status }: { overview: Overview; status: WorkspaceStatus }) {
  return status.model ? (
    <ReviewQueue status={status} searchedCount={status.model.analyzedVideoCount} videoCount={overview.videos.length} />
  ) : (
    <main>
      <NoModel
        status={status}
        purpose="Here the model asks about the events that it is least sure of, and one key answers each."
      />
    </main>
  );
}

function ReviewQueue({
  status,
  searchedCount,
  videoCount,
}: {
  status: WorkspaceStatus;
  searchedCount: number;
  videoCount: number;
}) {
  // Signals, so that keys in quick succession see each other's changes. The first question is the current one.
  const queue = useSignal<Question[] | undefined>(undefined);
  const answered = useSignal<Question[]>([]);
  const undone = useSignal<Question[]>([]);
  const shown = useRef<{ question: Question; frame: number }>(null);
  const question = queue.value?.[0];

  // A new model reorders the queue, but does not replace the question that the user is looking at.
  const reloadQueue = async () => {
    const loaded = await api.getQuestions();
    const retained = queue.value?.slice(0, 1) ?? [];
    const excluded = [...retained, ...answered.value];
    queue.value = [
      ...retained,
      ...loaded.filter((candidate) => !excluded.some((other) => isSameQuestion(candidate, other))),
    ];
  };
  useEffect(() => void reloadQueue().catch(showError), [modelRevision.value, queue.value?.length === 0]);

  const moveFirst = (source: typeof answered, moved: Question) => {
    source.value = source.value.filter((other) => other !== moved);
    queue.value = [moved, ...(queue.value ?? []).filter((other) => !isSameQuestion(other, moved))];
  };
  const recordAnswer = (current: Question) => {
    queue.value = queue.value?.filter((other) => !isSameQuestion(other, current));
    answered.value = [...answered.value, current];
  };
  // A question whose clip is not on screen yet cannot be answered.
  const submitAnswer = async (send: (id: string, frame: number) => Promise<EditResult>) => {
    if (question && question === queue.value?.[0] && shown.current?.question === question) {
      const { frame } = shown.current;
      recordAnswer(question);
      undone.value = [];
      if (!(await submitEdit(() => send(question.id, frame)))) {
        moveFirst(answered, question);
      }
    }
  };
  const answerWith = (label: string | null) =>
    submitAnswer((id, frame) => (label === null ? api.rejectQuestion(id) : api.acceptQuestion(id, label, frame)));
  const acceptEvent = () => question?.event && answerWith(question.event.label);
  const chooseClass = (label?: string) => {
    if (label !== undefined && question?.event) {
      void answerWith(label);
    } else {
      chosenClass.value = label ?? chosenClass.value;
    }
  };
  const rotateQueue = (offset: number) => {
    queue.value &&= [...queue.value.slice(offset), ...queue.value.slice(0, offset)];
  };
  const openInPlayer = () =>
    question && openVideo(question.video, Math.floor((question.frames.first + question.frames.last) / 2));
  const undoAnswer = async () => {
    const last = answered.value.at(-1);
    if ((await revertEdit("undo")) && last) {
      moveFirst(answered, last);
      undone.value = [...undone.value, last];
    }
  };
  const redoAnswer = async () => {
    const last = undone.value.at(-1);
    if ((await revertEdit("redo")) && last) {
      undone.value = undone.value.slice(0, -1);
      recordAnswer(last);
    }
  };
  useCommands([
    { keys: ["A", "Enter"], description: "Accept the event", run: acceptEvent },
    { keys: ["X"], description: "Reject it, or say that nothing happens", run: () => answerWith(null) },
    {
      keys: DIGIT_KEYS,
      keyLabel: "1 … 0",
      description: "Label it as another class",
      run: (index) => chooseClass(classes.value[index]),
    },
    { keys: ["←", "→"], description: "Previous or next question", run: (index) => rotateQueue(2 * index - 1) },
    { keys: ["O"], description: "Open it in the player", run: openInPlayer },
    { keys: ["Ctrl+Z"], description: "Undo", run: undoAnswer },
    { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], description: "Redo", run: redoAnswer },
  ]);

  const changedCount = status.model?.changedLabelCount ?? 0;
  const trainButton = (
    <ActionButton kind="primary" shortcut="T" disabled={isTraining.value} onClick={() => startTraining(false)}>
      Train on {formatCount(changedCount, "new label")}
    </ActionButton>
  );
  if (!question) {
    return (
      <main>
        {queue.value && (
          <EmptyState title="Nothing to review">
            <p>
              {searchedCount < videoCount
                ? `The model has searched ${searchedCount} of ${videoCount} videos so far.`
                : "Your labels answer everything that this model would ask."}
            </p>
            {changedCount > 0 ? (
              trainButton
            ) : (
              <ActionButton kind="primary" shortcut="E" onClick={() => (screen.value = "results")}>
                See the results
              </ActionButton>
            )}
          </EmptyState>
        )}
      </main>
    );
  }

  const { event, video, frames } = question;
  const label = activeClass.value;
  return (
    <main class="review-screen">
      <LoopingClip
        key={question.id}
        video={video}
        frames={frames}
        event={event}
        onShow={(frame) => {
          shown.current = { question, frame };
        }}
        onClick={
          event || label === undefined
            ? undefined
            : (frame, point) => submitAnswer(() => api.applyEdit({ type: "add-click", video, label, frame, point }))
        }
      />
      <section class="panel question">
        <p class="muted">
          {answered.value.length} answered · {queue.value?.length} in the queue
        </p>
        <h2>
          {event ? (
            <>
              Is this <ClassName label={event.label} />?
            </>
          ) : (
            "Does anything happen here?"
          )}
        </h2>
        <p class="muted">
          <bdi>{video}</bdi>, frames {frames.first} to {frames.last}
          {event && ` · score ${event.score.toFixed(2)}`}
        </p>
        <div class="row answers">
          {event && (
            <ActionButton kind="accept" shortcut="A" onClick={acceptEvent}>
              Accept
            </ActionButton>
          )}
          <ActionButton kind="reject" shortcut="X" onClick={() => answerWith(null)}>
            {event ? "Reject" : "Nothing happens"}
          </ActionButton>
        </div>
        {event && <p class="muted">Accept while the action is on screen: that frame becomes your click.</p>}
        <h3>{event ? "Or label it as" : "Or choose a class, and click on the actor"}</h3>
        <div class="scroller">
          {classes.value.map((name, index) => (
            <button
              type="button"
              key={name}
              class="list-row"
              aria-current={!event && name === label}
              onClick={() => chooseClass(name)}
            >
              <Shortcut name={DIGIT_KEYS[index] ?? "·"} />
              <ClassName label={name} />
            </button>
          ))}
        </div>
        <div class="row">
          <ActionButton shortcut="→" onClick={() => rotateQueue(1)}>
            Skip
          </ActionButton>
          <ActionButton shortcut="O" title="Open it in the player" onClick={openInPlayer}>
            Open
          </ActionButton>
          <ActionButton shortcut="Ctrl+Z" disabled={answered.value.length === 0} onClick={undoAnswer}>
            Undo
          </ActionButton>
        </div>
        {changedCount > 0 && trainButton}
      </section>
    </main>
  );
}

/** A question's id changes with its priority. */
function isSameQuestion(first: Question, second: Question): boolean {
  const toKey = ({ video, frames, event }: Question) => JSON.stringify([video, frames, event?.label, event?.boxes[0]]);
  return toKey(first) === toKey(second);
}
