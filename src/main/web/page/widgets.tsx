// Small elements that several screens use.

import type { ComponentChildren } from "preact";
import { getClassColor } from "./store";
import type { Stage } from "./types";

type ActionButtonProps = {
  onClick: () => unknown;
  shortcut?: string;
  title?: string;
  kind?: "primary" | "accept" | "reject" | "quiet";
  disabled?: boolean;
  children: ComponentChildren;
};

/** A button that shows the key of its command. */
export function ActionButton({ onClick, shortcut, title, kind, disabled, children }: ActionButtonProps) {
  return (
    <button
      type="button"
      class={`button ${kind ?? ""}`}
      title={title}
      disabled={disabled}
      aria-keyshortcuts={shortcut}
      onClick={() => onClick()}
    >
      {children}
      {shortcut && <Shortcut name={shortcut} />}
    </button>
  );
}

/** Hidden from assistive technology, so that it is no part of its button's name. */
export function Shortcut({ name }: { name: string }) {
  return (
    <span aria-hidden="true">
      <kbd>{name}</kbd>
    </span>
  );
}

export function ClassName({ label }: { label: string }) {
  return (
    <span class="class-name" title={label}>
      <i class="swatch" style={{ "--color": getClassColor(label) }} />
      <bdi class="truncated">{label}</bdi>
    </span>
  );
}

export function ProgressRow({ name, completedCount, totalCount }: Stage) {
  return (
    <div class="progress-row">
      <span class="truncated">{name}</span>
      <span class="muted">
        {completedCount} / {totalCount}
      </span>
      <progress value={completedCount} max={Math.max(1, totalCount)} aria-label={name} />
    </div>
  );
}

export function EmptyState({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="empty-state">
      <h2>{title}</h2>
      {children}
    </div>
  );
}
