import { useEffect, useRef } from "preact/hooks";
import { listCommands } from "./commands";
import { ActionButton } from "./widgets";

/** Lists the commands of the current screen. */
export function HelpDialog({ onClose }: { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} onClose={onClose} aria-label="Keys">
      <div class="row">
        <h2 class="grow">Keys on this screen</h2>
        <ActionButton shortcut="Esc" onClick={onClose}>
          Close
        </ActionButton>
      </div>
      <dl>
        {listCommands().map(({ keys, keyLabel, description }) => (
          <div key={description}>
            <dt>{description}</dt>
            <dd>
              {(keyLabel ? [keyLabel] : keys).map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </dialog>
  );
}
