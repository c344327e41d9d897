// Keyboard commands. The same list drives the key handler and the help dialog.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

export type Command = {
  /** Names as `getKeyName` returns them. */
  keys: string[];
  description: string;
  /** Receives the index of the pressed key in `keys`. */
  run: (keyIndex: number) => unknown;
  /** Replaces `keys` in the help dialog. */
  keyLabel?: string;
  /** Whether holding the key repeats the command. */
  repeats?: boolean;
};

export const DIGIT_KEYS = [..."1234567890"];

const KEY_SYMBOLS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  " ": "Space",
  Escape: "Esc",
};

const commandLists = signal<{ current: Command[] }[]>([]);

/** Registers `commands` while the calling component is mounted. Global ones yield their keys to those of a screen. */
export function useCommands(commands: Command[], scope: "screen" | "global" = "screen"): void {
  const list = useRef(commands);
  list.current = commands;
  useLayoutEffect(() => {
    commandLists.value = scope === "global" ? [...commandLists.value, list] : [list, ...commandLists.value];
    return () => {
      commandLists.value = commandLists.value.filter((other) => other !== list);
    };
  }, []);
}

export function listCommands(): Command[] {
  return commandLists.value.flatMap((list) => list.current);
}

/** Digits are found by their position, since some layouts need Shift for them. Symbols ignore Shift for that reason. */
function getKeyName(event: KeyboardEvent): string {
  const digit = /^Digit(\d)$/.exec(event.code)?.[1] ?? /^\d$/.exec(event.key)?.[0];
  const key = digit ?? KEY_SYMBOLS[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  const isSymbol = /^[!-/:-@[-`{-~]$/.test(key);
  return `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey && !isSymbol ? "Shift+" : ""}${key}`;
}

export function handleKeyDown(event: KeyboardEvent): void {
  const name = getKeyName(event);
  const target = event.target instanceof Element ? event.target : document.body;
  const activatesControl = ["Enter", "Space"].includes(name) && target.matches("button, a");
  if (event.altKey || activatesControl || target.closest("input, select, dialog[open]")) {
    return;
  }
  const command = listCommands().find(({ keys }) => keys.includes(name));
  if (command) {
    event.preventDefault();
    if (!event.repeat || command.repeats) {
      command.run(command.keys.indexOf(name));
    }
  }
}
