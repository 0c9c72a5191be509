// Notices a crash of the tab: the page leaves a mark while it is open, and a crash cannot remove that.

import { thisLesson } from "./record";
import { ofThisTab } from "./storage";

const mark = `frob.open.${thisLesson.key}`;

let isUnsettled = ofThisTab.read(mark) !== null;

/** Whether a crash could be noticed. */
export const canNoticeCrash = ofThisTab.write(mark, "yes");

/** Says whether the page crashed, and the student has not yet chosen how to go on. That outlasts a reload. */
export function hasCrashed(): boolean {
  return isUnsettled;
}

export function forgetCrash(): void {
  isUnsettled = false;
}

window.addEventListener("pagehide", () => {
  if (!isUnsettled) {
    ofThisTab.write(mark, null);
  }
});

window.addEventListener("pageshow", () => {
  ofThisTab.write(mark, "yes");
});
