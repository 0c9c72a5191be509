// The list of the student's earlier edits, which is the way back from all that replaces the text.

import { byId, fill, make, setText } from "../dom";
import { lesson } from "../lesson";
import { allEdits, forgetEdit, isCurrent, isOfThisLesson, type KeptEdit, putEdit, watchOtherTabs } from "../link/edits";
import { identityOf } from "../link/record";
import { say } from "../shell/messages";
import { store } from "../store";
import { fileNameOf, replaced, resume } from "./draft";

const box = byId("edit-earlier", HTMLDetailsElement);

/** Returns those that differ from the text, from the lesson and from each other. */
export function earlierEdits(): KeptEdit[] {
  const seen = new Set([identityOf(store.draft.value), identityOf(lesson.preset)]);
  return allEdits().filter((edit) => {
    const identity = identityOf(edit.record.preset);
    if (!edit.record.isOwn || isCurrent(edit) || seen.has(identity)) {
      return false;
    }
    seen.add(identity);
    return true;
  });
}

function itemOf(edit: KeptEdit): HTMLElement {
  const { preset, saved } = edit.record;
  const when = new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
  const words = `${fileNameOf(preset)}, ${when}${isOfThisLesson(edit) ? "" : ", from another copy of this lesson"}`;
  const back = make("button", { type: "button", "aria-label": `Bring back ${words}` }, "Bring back");
  back.addEventListener("click", () => {
    say(`Brought back ${words}.`);
    resume(edit);
    byId("edit-preset", HTMLElement).focus();
  });

  // The item stays until the list is next made, so that a slip can be undone.
  const forget = make("button", { type: "button", class: "quiet" }, "Delete");
  forget.addEventListener("click", () => {
    back.disabled = !back.disabled;
    setText(forget, back.disabled ? "Undo deleting" : "Delete");
    if (back.disabled) {
      forgetEdit(edit);
    } else {
      putEdit(edit);
    }
  });
  return make("li", { class: "row" }, make("span", {}, words), back, forget);
}

function show(): void {
  const edits = earlierEdits();
  box.hidden = edits.length === 0;
  setText(byId("edit-earlier-title", HTMLElement), `Earlier edits (${edits.length})`);
  fill(byId("edit-earlier-list", HTMLElement), ...edits.map(itemOf));
}

export function startEarlier(): void {
  replaced.listen(show);
  watchOtherTabs(show);
  show();
}
