// The text editor. Tab is left to the browser, so that it moves on to the next control.

import * as cm from "../../libraries/codemirror.js";
import { byId } from "../dom";
import { store } from "../store";
import { changeText, replaced, settle } from "./draft";
import type { Problem } from "./methods";

const undoButton = byId("edit-undo", HTMLButtonElement);
const redoButton = byId("edit-redo", HTMLButtonElement);

/** edit.css gives these their colours. */
const highlights = cm.HighlightStyle.define([
  { tag: cm.tags.comment, class: "toml-comment" },
  { tag: cm.tags.string, class: "toml-string" },
  { tag: [cm.tags.number, cm.tags.atom, cm.tags.bool], class: "toml-value" },
]);

const extensions = [
  cm.lineNumbers(),
  cm.lintGutter(),
  cm.highlightSpecialChars(),
  cm.history(),
  cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap]),
  cm.StreamLanguage.define(cm.toml),
  cm.syntaxHighlighting(highlights),
  cm.EditorView.lineWrapping,
  cm.EditorView.contentAttributes.of({ "aria-labelledby": "edit-text-title", "aria-describedby": "edit-status", tabindex: "0" }),
  cm.EditorView.updateListener.of((update) => {
    if (update.docChanged) {
      changeText(update.state.doc.toString());
      showHistory();
    }
  }),
];

const view = new cm.EditorView({ doc: store.draft.value.text, extensions, parent: byId("edit-text", HTMLElement) });

/** A button that is disabled would lose the focus, so these are only marked. */
function showHistory(): void {
  undoButton.setAttribute("aria-disabled", String(cm.undoDepth(view.state) === 0));
  redoButton.setAttribute("aria-disabled", String(cm.redoDepth(view.state) === 0));
}

/** Changes the text as one step that can be undone, and touches only the part that differs. */
export function rewrite(text: string): void {
  const old = view.state.doc.toString();
  if (old === text) {
    return;
  }
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  while (head < shorter && old[head] === text[head]) {
    head++;
  }
  let tail = 0;
  while (head + tail < shorter && old[old.length - 1 - tail] === text[text.length - 1 - tail]) {
    tail++;
  }
  view.dispatch({
    changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
    annotations: cm.isolateHistory.of("full"),
  });
}

function lineAt(number: number) {
  return view.state.doc.line(Math.min(number, view.state.doc.lines));
}

export function markProblems(problems: Problem[]): void {
  const marks = problems
    .filter((problem) => problem.line > 0)
    .map((problem): cm.Diagnostic => {
      const { from, to } = lineAt(problem.line);
      return { from, to, message: problem.message, severity: problem.isWarning ? "warning" : "error" };
    });
  view.dispatch(cm.setDiagnostics(view.state, marks));
}

export function goToLine(number: number): void {
  view.dispatch({ selection: { anchor: lineAt(number).to }, scrollIntoView: true });
  view.focus();
}

/** Scrolls to the end of the text. It leaves the focus alone, so that a phone does not open its keyboard. */
export function showLastLine(): void {
  view.dispatch({ selection: { anchor: view.state.doc.length }, scrollIntoView: true });
}

export function startEditor(): void {
  replaced.listen((source) => {
    view.setState(cm.EditorState.create({ doc: source.text, extensions }));
    view.scrollDOM.scrollTop = 0;
    showHistory();
  });
  undoButton.addEventListener("click", () => {
    if (cm.undo(view)) {
      settle();
    }
  });
  redoButton.addEventListener("click", () => {
    if (cm.redo(view)) {
      settle();
    }
  });
  showHistory();
}
