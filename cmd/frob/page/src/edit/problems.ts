// Says how the check of the text has gone.

import { button, byId, fill, make, setText } from "../dom";
import { announce, warn } from "../shell/messages";
import { store } from "../store";
import { checkAnyway, type Progress, progress, replaced } from "./draft";
import { goToLine, markProblems } from "./editor";
import type { Problem, Verdict } from "./methods";
import { stopSlowCheck } from "./worker";

const status = byId("edit-status", HTMLElement);
const list = byId("edit-problems", HTMLElement);
const delay = byId("edit-delay", HTMLElement);
const delayButton = byId("edit-delay-button", HTMLButtonElement);

const mostListed = 50;

/** Whether the text has just come from a link, a file or storage, so that the student may not be looking at it. */
let isNew = false;
let lastSpoken = "";

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

function summaryOf(verdict: Verdict): string {
  const warnings = verdict.problems.filter((problem) => problem.isWarning).length;
  if (!verdict.isValid) {
    return `The text has ${count(verdict.problems.length - warnings, "mistake")}. The last valid preset goes on running.`;
  }
  return warnings === 0 ? "This preset is valid, and in use." : `This preset is in use, with ${count(warnings, "warning")}.`;
}

function itemOf(problem: Problem): HTMLElement {
  const words = make("span", {}, make("strong", {}, problem.isWarning ? "Warning: " : "Mistake: "), problem.message);
  const item = make("li", { class: problem.isWarning ? "note caution" : "note alarm" }, words);
  if (problem.line > 0) {
    item.prepend(button(`Line ${problem.line}`, () => goToLine(problem.line)));
  }
  return item;
}

function showVerdict(verdict: Verdict): void {
  const summary = summaryOf(verdict);
  setText(status, summary);
  status.dataset.verdict = verdict.isValid ? "valid" : "wrong";
  fill(list, ...verdict.problems.slice(0, mostListed).map(itemOf));
  markProblems(verdict.problems);

  const first = verdict.problems[0];
  const spoken = first === undefined ? summary : `${summary} ${first.line > 0 ? `Line ${first.line}: ` : ""}${first.message}`;
  if (isNew && !verdict.isValid) {
    store.tab.set("rules");
    warn(spoken);
  } else if (spoken !== lastSpoken && lastSpoken !== "") {
    announce(spoken);
  }
  lastSpoken = spoken;
  isNew = false;
}

/** Returns why the preset is not in use, and the words of the button that changes that. */
function delayOf(state: Progress): [string, string] | undefined {
  switch (state.kind) {
    case "slow":
      return ["This preset takes a long time to check. You can wait, go on editing, or stop.", "Stop checking"];
    case "stopped":
      return ["The check was stopped, so this preset is not in use. Change it, or check it again.", "Check again"];
    case "failed":
      return [`This preset could not be checked, and is not in use: ${state.reason}`, "Check again"];
    case "held":
      return [
        "This page did not close properly last time, so nothing has been started. Your text is safe. " +
          "If the page crashed, make the world smaller or choose another preset before you run it.",
        "Run this preset",
      ];
    default:
      return undefined;
  }
}

function show(state: Progress): void {
  const words = delayOf(state);
  const delayText = byId("edit-delay-text", HTMLElement);
  if (words === undefined && delay.contains(document.activeElement)) {
    byId("edit-preset", HTMLElement).focus();
  }
  if (words !== undefined && (delay.hidden || delayText.textContent !== words[0])) {
    setText(delayText, words[0]);
    setText(delayButton, words[1]);
    announce(words[0]);
    if (isNew || store.rules.value === undefined) {
      store.tab.set("rules");
    }
  }
  delay.hidden = words === undefined;
  if (state.kind === "checked") {
    showVerdict(state.verdict);
    return;
  }
  setText(status, words?.[0] ?? "Checking…");
  delete status.dataset.verdict;
  fill(list);
  markProblems([]);
}

export function startProblems(): void {
  progress.listen(show);
  replaced.listen(() => {
    isNew = true;
  });
  delayButton.addEventListener("click", () => {
    if (progress.value.kind === "slow") {
      stopSlowCheck();
    } else {
      checkAnyway();
    }
  });
}
