import { useEffect } from "preact/hooks";
import { api } from "./api";
import { useCommands } from "./commands";
import { formatCount } from "./format";
import { connectionError, message, status, submitCommand, submitEdit } from "./store";
import { ActionButton } from "./widgets";

const TOAST_MILLISECONDS = 4000;

/** Messages of the server, which stay until they are resolved or dismissed. */
export function Notices() {
  const { labelError, restorableCount = 0, notices = [] } = status.value ?? {};
  const restoreLabels = () => restorableCount > 0 && submitEdit(api.restoreLabels);
  const dismissNotice = (notice?: string) =>
    submitCommand(() => (notice ? api.dismissNotice(notice) : api.discardRestorableLabels()));
  useCommands(
    [
      { keys: ["Shift+R"], description: "Restore labels that another program removed", run: restoreLabels },
      { keys: ["Q"], description: "Dismiss a notice", run: () => dismissNotice(notices[0]) },
    ],
    "global",
  );
  return (
    <div class="notices">
      {connectionError.value && (
        <p class="notice error" role="alert">
          Not connected: {connectionError.value}
        </p>
      )}
      {labelError && (
        <p class="notice error" role="alert">
          The label file cannot be read, so nothing is saved until you repair it. {labelError}
        </p>
      )}
      {notices.map((notice) => (
        <p class="notice" key={notice}>
          <span>{notice}</span>
          <ActionButton kind="quiet" onClick={() => dismissNotice(notice)}>
            Dismiss
          </ActionButton>
        </p>
      ))}
      {restorableCount > 0 && (
        <p class="notice">
          <span>Add the {formatCount(restorableCount, "label")} that the other program removed or changed again?</span>
          <ActionButton shortcut="Shift+R" onClick={restoreLabels}>
            Restore
          </ActionButton>
          <ActionButton kind="quiet" onClick={() => dismissNotice()}>
            Keep the edit
          </ActionButton>
        </p>
      )}
    </div>
  );
}

/** The outcome of the last action. */
export function Toast() {
  const current = message.value;
  const dismiss = () => (message.value = undefined);
  useEffect(() => {
    const timer = current && !current.isError ? setTimeout(dismiss, TOAST_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [current]);
  return current ? (
    <p class={`toast ${current.isError ? "error" : ""}`} role={current.isError ? "alert" : "status"}>
      <span>{current.text}</span>
      {current.isError && (
        <ActionButton kind="quiet" onClick={dismiss}>
          Close
        </ActionButton>
      )}
    </p>
  ) : null;
}
