import { formatCount } from "../format";
import { isTraining, screen, startTraining } from "../store";
import type { WorkspaceStatus } from "../types";
import { ActionButton, EmptyState } from "../widgets";

/** Says what to do while there is no model. `purpose` is a sentence on what the screen will show. */
export function NoModel({ status, purpose }: { status: WorkspaceStatus; purpose: string }) {
  const instanceCount = status.classes.reduce((sum, { instanceCount }) => sum + instanceCount, 0);
  return (
    <EmptyState title={isTraining.value ? "The first model is being trained" : "No model yet"}>
      <p>{purpose}</p>
      {isTraining.value ? (
        <p>The first training takes minutes, and later ones seconds. You can go on labeling.</p>
      ) : instanceCount === 0 ? (
        <>
          <p>First click on a few actions of each class, in several videos.</p>
          <ActionButton kind="primary" shortcut="L" onClick={() => (screen.value = "label")}>
            Start labeling
          </ActionButton>
        </>
      ) : (
        <>
          <p>About five actions of each class, in several videos, are enough to start.</p>
          <ActionButton kind="primary" shortcut="T" onClick={() => startTraining(false)}>
            Train on {formatCount(instanceCount, "action")}
          </ActionButton>
        </>
      )}
    </EmptyState>
  );
}
