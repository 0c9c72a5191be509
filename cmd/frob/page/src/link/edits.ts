// Keeps the student's edits. Each has a key of its own in storage, and a tab writes only over
// what it has itself last read or written. So neither a second tab nor a link can undo one.

import { warn } from "../shell/messages";
import { type EditRecord, identityOf, isRelated, parseRecord, thisLesson } from "./record";
import { lasting, ofThisTab } from "./storage";

export interface KeptEdit {
  key: string;
  record: EditRecord;
}

const prefix = "frob.edit.";
const pointer = `frob.tab.${thisLesson.key}`;

/** The edit that is in the editor, with what storage had for it when this tab last looked. */
let current: (KeptEdit & { stored: string | null }) | undefined;

/** Those that storage would not take. They last as long as the page. */
const unstored = new Map<string, EditRecord>();
let hasWarned = false;

function newKey(): string {
  return prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Returns the edits of this lesson and of its other versions, the newest first. */
export function allEdits(): KeptEdit[] {
  const keys = new Set([...lasting.keys().filter((key) => key.startsWith(prefix)), ...unstored.keys()]);
  const edits: KeptEdit[] = [];
  for (const key of keys) {
    const record = unstored.get(key) ?? parseRecord(lasting.read(key));
    if (record !== undefined && isRelated(record.lesson)) {
      edits.push({ key, record });
    }
  }
  return edits.sort((a, b) => b.record.saved - a.record.saved);
}

export function isOfThisLesson(edit: KeptEdit): boolean {
  return edit.record.lesson.key === thisLesson.key;
}

export function isCurrent(edit: KeptEdit): boolean {
  return edit.key === current?.key;
}

/** Returns the edit that this tab had before a reload, or else the lesson's newest. */
export function lastEdit(): KeptEdit | undefined {
  const edits = allEdits().filter(isOfThisLesson);
  return edits.find((edit) => edit.key === ofThisTab.read(pointer)) ?? edits[0];
}

/** Goes on with an edit. One of another version of the lesson is copied. */
export function resumeEdit(edit: KeptEdit): void {
  current = isOfThisLesson(edit) ? { ...edit, stored: lasting.read(edit.key) } : undefined;
}

/** Leaves the student's work where it is, so that what is kept next gets a key of its own. */
export function leaveEdit(): void {
  if (current?.record.isOwn === true) {
    current = undefined;
  }
}

export function keepEdit(state: Pick<EditRecord, "isOwn" | "preset" | "lastValid" | "seed">): void {
  const isSameText = current !== undefined && identityOf(current.record.preset) === identityOf(state.preset);
  const saved = isSameText && current !== undefined ? current.record.saved : Date.now();
  const record: EditRecord = { version: 1, lesson: thisLesson, saved, ...state };
  const key = current !== undefined && !isTakenOver(current) ? current.key : newKey();
  putEdit({ key, record });
  current = { key, record, stored: lasting.read(key) };
  ofThisTab.write(pointer, key);
}

/** Says whether another tab has put another text in the place of this tab's, or has removed it. */
function isTakenOver(edit: KeptEdit & { stored: string | null }): boolean {
  const stored = lasting.read(edit.key);
  if (stored === edit.stored) {
    return false;
  }
  const theirs = parseRecord(stored);
  return theirs === undefined || identityOf(theirs.preset) !== identityOf(edit.record.preset);
}

export function putEdit({ key, record }: KeptEdit): void {
  if (lasting.write(key, JSON.stringify(record))) {
    unstored.delete(key);
    return;
  }
  unstored.set(key, record);
  if (record.isOwn && !hasWarned) {
    hasWarned = true;
    warn(
      "This browser's storage is full or switched off, so your edits will be gone when you close or reload the page. " +
        "Save them as a file, or copy a link to them, before you leave.",
    );
  }
}

export function forgetEdit(edit: KeptEdit): void {
  unstored.delete(edit.key);
  lasting.write(edit.key, null);
}

/** Calls back when another tab changes an edit. If that was this tab's, this tab has kept a copy by then. */
export function watchOtherTabs(changed: () => void): void {
  window.addEventListener("storage", (event) => {
    if (event.key !== null && !event.key.startsWith(prefix)) {
      return;
    }
    if (current !== undefined && current.record.isOwn && isTakenOver(current)) {
      const { isOwn, preset, lastValid, seed } = current.record;
      keepEdit({ isOwn, preset, lastValid, seed });
    }
    changed();
  });
}

/** Says whether leaving the page would lose some of the student's work. */
export function hasUnstoredWork(): boolean {
  return [...unstored.values()].some((record) => record.isOwn);
}
