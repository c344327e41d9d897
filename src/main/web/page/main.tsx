import { render } from "preact";
import { App } from "./App";
import { handleKeyDown } from "./commands";
import { pendingEditCount, pollStatus } from "./store";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/player.css";
import "./styles/label.css";
import "./styles/model.css";

addEventListener("keydown", handleKeyDown);

// A button that the pointer has focused would take Space and Enter from the player.
addEventListener("click", (event) => {
  if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) {
    document.activeElement.blur();
  }
});

addEventListener("beforeunload", (event) => {
  if (pendingEditCount.value > 0) {
    event.preventDefault();
  }
});

render(<App />, document.body);
void pollStatus();
