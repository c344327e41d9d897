import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../api";
import { DIGIT_KEYS, useCommands } from "../commands";
import { activeClass, chosenClass, classes, submitEdit } from "../store";
import type { WorkspaceStatus } from "../types";
import { ActionButton, ClassName, Shortcut } from "../widgets";

export function ClassList({ counts }: { counts: WorkspaceStatus["classes"] }) {
  const [isAdding, setAdding] = useState(false);
  const [renamedClass, setRenamedClass] = useState<string>();
  const active = activeClass.value;
  const chooseClass = (index: number) => (chosenClass.value = classes.value[index] ?? active);
  const deleteClass = () =>
    active !== undefined && submitEdit(() => api.applyEdit({ type: "delete-class", label: active }));
  useCommands([
    { keys: DIGIT_KEYS, keyLabel: "1 … 0", description: "Choose the class for the next click", run: chooseClass },
    {
      keys: ["[", "]"],
      description: "Previous or next class",
      run: (index) => chooseClass(classes.value.indexOf(active ?? "") + 2 * index - 1),
    },
    { keys: ["C"], description: "Add a class", run: () => setAdding(true) },
    { keys: ["F2"], description: "Rename the chosen class", run: () => setRenamedClass(active) },
    { keys: ["Shift+Delete", "Shift+Backspace"], description: "Delete an unused class", run: deleteClass },
  ]);

  const saveName = async (name: string, oldName?: string) => {
    const saving = submitEdit(() =>
      api.applyEdit(
        oldName === undefined
          ? { type: "add-class", label: name }
          : { type: "rename-class", label: oldName, newLabel: name },
      ),
    );
    chosenClass.value = name.normalize().trim();
    if (!(await saving)) {
      chosenClass.value = active;
    }
  };
  const closeInput = () => {
    setAdding(false);
    setRenamedClass(undefined);
  };

  return (
    <section class="panel classes">
      <h2>Classes</h2>
      <div class="scroller">
        {counts.map(({ label, instanceCount }, index) =>
          label === renamedClass ? (
            <NameInput
              key={label}
              initialName={label}
              onSubmit={(name) => saveName(name, label)}
              onCancel={closeInput}
            />
          ) : (
            <button
              type="button"
              key={label}
              class="list-row"
              aria-current={label === active}
              onClick={() => chooseClass(index)}
              onDblClick={() => setRenamedClass(label)}
            >
              <Shortcut name={DIGIT_KEYS[index] ?? "·"} />
              <ClassName label={label} />
              <span class="muted trailing">{instanceCount}</span>
            </button>
          ),
        )}
      </div>
      {isAdding || counts.length === 0 ? (
        <NameInput initialName="" onSubmit={saveName} onCancel={closeInput} />
      ) : (
        <div class="row">
          <ActionButton shortcut="C" onClick={() => setAdding(true)}>
            Add
          </ActionButton>
          <ActionButton shortcut="F2" onClick={() => setRenamedClass(active)}>
            Rename
          </ActionButton>
          {counts.some(({ label, instanceCount }) => label === active && instanceCount === 0) && (
            <ActionButton kind="quiet" onClick={deleteClass}>
              Delete
            </ActionButton>
          )}
        </div>
      )}
    </section>
  );
}

function NameInput({
  initialName,
  onSubmit,
  onCancel,
}: {
  initialName: string;
  onSubmit: (name: string) => void;
  onCancel: () => void;
}) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.select(), []);
  return (
    <input
      ref={input}
      aria-label="Class name"
      placeholder="Name an action, then Enter"
      defaultValue={initialName}
      onBlur={onCancel}
      onKeyDown={(event) => {
        if (event.key === "Enter" && !event.isComposing) {
          onSubmit(event.currentTarget.value);
          event.currentTarget.blur();
        } else if (event.key === "Escape") {
          event.currentTarget.blur();
        }
      }}
    />
  );
}
