// The example of an intervention, which Go has written for the preset, and the button that adds it to the text.

import { byId, setText } from "../dom";
import { announce } from "../shell/messages";
import { store } from "../store";
import { progress } from "./draft";
import { rewrite, showLastLine } from "./editor";

const example = byId("edit-example", HTMLElement);
const addButton = byId("edit-add-example", HTMLButtonElement);

/** The example is known to fit only once the text has been checked and found valid. */
let fits = false;

function setFits(value: boolean): void {
  fits = value;
  addButton.setAttribute("aria-disabled", String(!fits));
}

function add(): void {
  if (!fits) {
    return;
  }
  setFits(false);
  rewrite(`${store.draft.value.text.trimEnd()}\n\n${example.textContent ?? ""}`);
  showLastLine();
  announce("The intervention is at the end of the text.");
}

export function startExample(): void {
  progress.listen((state) => {
    const verdict = state.kind === "checked" && state.verdict.example !== "" ? state.verdict : undefined;
    setFits(verdict !== undefined);
    if (verdict !== undefined) {
      setText(example, verdict.example);
      setText(byId("edit-groups", HTMLElement), (verdict.groups ?? []).map((name) => `"${name}"`).join(", "));
      byId("edit-intervene", HTMLElement).hidden = false;
    }
  });
  addButton.addEventListener("click", add);
}
