// Starts the editor, and decides which rules the page begins with: a link's, the student's or the lesson's.

import { askBeforeLeaving } from "../dom";
import { lesson } from "../lesson";
import { fragment } from "../link/address";
import { hasCrashed } from "../link/crash";
import { hasUnstoredWork, lastEdit } from "../link/edits";
import { follow, followNewLinks } from "../link/follow";
import { startShare } from "../link/share";
import { say } from "../shell/messages";
import { store } from "../store";
import { keep, resume, settle } from "./draft";
import { earlierEdits, startEarlier } from "./earlier";
import { startEditor } from "./editor";
import { startExample } from "./example";
import { startFiles } from "./files";
import { startMenu } from "./menu";
import { startProblems } from "./problems";
import { startSettings } from "./settings";

function beginWithoutLink(): void {
  const last = lastEdit();
  if (last !== undefined) {
    if (last.record.isOwn) {
      say("Your edits are as you left them. Rules has a button that goes back to the lesson.");
    }
    resume(last);
    return;
  }
  if (earlierEdits().length > 0) {
    say("You have edited another version or copy of this lesson. That work is in Rules, under Earlier edits.");
  }
  if (!hasCrashed()) {
    store.rules.set(lesson.preset); // frob web has checked it
  }
  settle();
}

async function begin(): Promise<void> {
  const isFollowed = fragment() !== "" && (await follow(fragment()));
  if (!isFollowed) {
    beginWithoutLink();
  }
}

/** The other parts must be listening to the store by now. */
export function startEdit(): void {
  startEditor();
  startProblems();
  startSettings();
  startExample();
  startMenu();
  startFiles();
  startEarlier();
  startShare();

  store.seed.listen(keep);
  window.addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);
  window.addEventListener("beforeunload", (event) => {
    keep();
    if (hasUnstoredWork()) {
      askBeforeLeaving(event);
    }
  });
  followNewLinks();
  void begin();
}
