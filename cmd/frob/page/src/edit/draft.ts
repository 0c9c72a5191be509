// The life of the text: it is changed or replaced, kept, checked, and run if it is valid.

import { EngineGone } from "../engine/engine";
import { lesson, type Source } from "../lesson";
import { showFragment } from "../link/address";
import { forgetCrash, hasCrashed } from "../link/crash";
import { type KeptEdit, keepEdit, leaveEdit, resumeEdit } from "../link/edits";
import { identityOf } from "../link/record";
import { Signal, store, type Tab } from "../store";
import type { Verdict } from "./methods";
import { check, reasonOf, stopSlowCheck } from "./worker";

/** Where the text came from. A link and the lesson can be had again, so they are kept only once they are changed. */
export type Origin = "start" | "link" | "menu" | "own";

export type Progress =
  | { kind: "waiting" | "slow" | "stopped" | "held" }
  | { kind: "failed"; reason: string }
  | { kind: "checked"; verdict: Verdict };

/** It is set when another text takes the place of the editor's. */
export const replaced = new Signal<Source>(lesson.preset);

export const progress = new Signal<Progress>({ kind: "waiting" });

const millisecondsOfQuiet = 400;

let origin: Origin = "start";
let timer: number | undefined;
let isChecking = false;

/** What the store is to be given along with the rules, once they have been found valid. */
let asked: { seed?: string | undefined; seeds?: string | undefined; tab?: Tab | undefined } = {};

/** What to run if the text has a mistake and nothing is running yet. */
let fallback: Source | undefined;

export function isOwnWork(): boolean {
  return origin === "own";
}

/** Takes a change from the editor. */
export function changeText(text: string): void {
  if (origin === "link") {
    showFragment(""); // or a reload would follow the link again
  }
  origin = "own";
  asked = { seed: asked.seed };
  store.draft.set({ ...store.draft.value, text });
  stopSlowCheck();
  window.clearTimeout(timer);
  timer = window.setTimeout(settle, millisecondsOfQuiet);
}

/** Puts another preset in the editor. Any work on the old one stays among the earlier edits. */
export function replace(source: Source, from: Origin, wishes: typeof asked = {}): void {
  keep();
  leaveEdit();
  fallback = undefined;
  begin(source, from, wishes);
}

/** Goes on with an edit that was kept. */
export function resume(edit: KeptEdit): void {
  keep();
  resumeEdit(edit);
  fallback = edit.record.lastValid;
  begin(edit.record.preset, edit.record.isOwn ? "own" : "menu", { seed: edit.record.seed });
}

function begin(source: Source, from: Origin, wishes: typeof asked): void {
  if (from !== "link") {
    showFragment("");
  }
  origin = from;
  asked = wishes;
  store.draft.set(source);
  progress.set({ kind: "waiting" });
  replaced.set(source);
  stopSlowCheck();
  settle();
}

/** Stores the text now. */
export function keep(): void {
  if (origin === "start" || origin === "link") {
    return;
  }
  const state = progress.value;
  const isWrong = state.kind === "checked" && !state.verdict.isValid;
  keepEdit({
    isOwn: origin === "own",
    preset: store.draft.value,
    lastValid: fallback ?? (isWrong ? store.rules.value : undefined),
    seed: asked.seed ?? store.seed.value,
  });
}

/** Checks the text at the student's word, even after a crash. */
export function checkAnyway(): void {
  forgetCrash();
  progress.set({ kind: "waiting" });
  settle();
}

/** Keeps the text, and then checks it. In that order, a crash loses nothing. */
export function settle(): void {
  window.clearTimeout(timer);
  timer = undefined;
  keep();
  if (hasCrashed()) {
    progress.set({ kind: "held" });
  } else if (!isChecking) {
    void checkDraft();
  }
}

async function checkDraft(): Promise<void> {
  const draft = store.draft.value;
  isChecking = true;
  const outcome = await outcomeOf(draft);
  const isValid = outcome.kind === "checked" && outcome.verdict.isValid;
  if (!isValid && store.rules.value === undefined) {
    await runFallback(draft);
  }
  isChecking = false;
  if (draft !== store.draft.value) {
    if (timer === undefined) {
      settle();
    }
    return;
  }
  fallback = undefined;
  if (outcome.kind === "checked") {
    store.draft.set({ ...draft, files: outcome.verdict.source.files }); // an edited built-in preset needs copies of its programs
  }
  if (isValid) {
    run(outcome.verdict.source);
  }
  progress.set(outcome);
  keep();
}

async function outcomeOf(source: Source, draft = source): Promise<Progress> {
  try {
    const verdict = await check(source, () => {
      if (draft === store.draft.value) {
        progress.set({ kind: "slow" });
      } else {
        stopSlowCheck();
      }
    });
    return { kind: "checked", verdict };
  } catch (error) {
    const isStopped = error instanceof EngineGone && error.reason === "stopped";
    return isStopped ? { kind: "stopped" } : { kind: "failed", reason: reasonOf(error) };
  }
}

async function runFallback(draft: Source): Promise<void> {
  const outcome = fallback === undefined ? undefined : await outcomeOf(fallback, draft);
  if (draft !== store.draft.value) {
    return;
  }
  setAskedSeed();
  store.rules.set(outcome?.kind === "checked" && outcome.verdict.isValid ? outcome.verdict.source : lesson.preset);
  store.tab.set("rules");
}

function setAskedSeed(): void {
  const { seed } = asked;
  asked.seed = undefined;
  if (seed !== undefined && seed !== store.seed.value) {
    store.seed.set(seed);
  }
}

function run(rules: Source): void {
  setAskedSeed();
  if (store.rules.value === undefined || identityOf(store.rules.value) !== identityOf(rules)) {
    store.rules.set(rules);
  }
  const { seeds, tab } = asked;
  asked = {};
  if (tab !== undefined) {
    store.tab.set(tab);
  }
  if (seeds !== undefined) {
    store.askedSeeds.set(seeds);
  }
}

/** Returns a name that a file can have, which that of a built-in preset is not. */
export function fileNameOf({ name }: Source): string {
  return /\.toml$/i.test(name) ? name : `my-${name}.toml`;
}

/** Returns the draft as it would be saved. */
export function draftAsFile(): Source {
  const draft = store.draft.value;
  const state = progress.value;
  const files = state.kind === "checked" ? state.verdict.needs : draft.files;
  return { name: fileNameOf(draft), text: draft.text, files };
}
