// The Batch part: the seeds, and the button that runs them.

import { askBeforeLeaving, byId, onClick, setText } from "../dom";
import type { Source } from "../lesson";
import { fragment } from "../link/address";
import { identityOf, isHandedOut } from "../link/record";
import { announce } from "../shell/messages";
import { store } from "../store";
import { hasDownloadedFolder, offerDownloads } from "./downloads";
import { type Workers, Job } from "./job";
import { keepBatch, keptBatch } from "./kept";
import { planBatch } from "./methods";
import { sentence, showResults } from "./results";
import { type Finished, Runner } from "./runner";

const seedsField = byId("batch-seeds", HTMLInputElement);
const seedsMistake = byId("batch-seeds-mistake", HTMLElement);
const job = new Job("batch", "batch");

/** The batch whose results are on show. It stays until another has finished. */
let shown: Finished | undefined;

/** Whether a reload would lose it. */
let isUnkept = false;

/** The page shows its controls a moment before it has checked its first rules. */
const firstRules = new Promise<Source>((resolve) => {
  store.rules.listen((rules) => {
    if (rules !== undefined) {
      resolve(rules);
    }
  });
});

function start(): void {
  showSeedsMistake("");
  void job.run((workers) => runBatch(workers, seedsField.value));
}

async function runBatch(workers: Workers, seeds: string): Promise<void> {
  const source = store.rules.value ?? (await firstRules);
  const isDraftAhead = source.text !== store.draft.value.text;
  const first = workers.start();
  const { value: plan } = await first.call(planBatch, { source, seeds, cores: navigator.hardwareConcurrency || 1 });
  if (plan.badSeeds !== "") {
    showSeedsMistake(sentence(plan.badSeeds));
    return;
  }
  announce("The batch has started.");
  const runner = new Runner({ source, seeds }, plan, job.show.bind(job));
  const batch = await runner.run(first, workers);
  if (isDraftAhead) {
    batch.notes.push("The latest edit had a mistake or was still being checked, so this batch ran the last preset that was valid");
  }
  isUnkept = !keepBatch(batch);
  show(batch);
  announce(`The batch is done. ${batch.results.answers.map((answer) => answer.text).join(" ")}`);
}

function show(batch: Finished): void {
  shown = batch;
  showResults(batch);
  offerDownloads(batch);
  comparePresets();
}

/** Shows the batch from before a reload, unless a link is about to run one. */
function showKept(): void {
  const batch = fragment().includes("seeds=") ? undefined : keptBatch();
  if (batch !== undefined) {
    seedsField.value = batch.seeds;
    show(batch);
  }
}

function showSeedsMistake(words: string): void {
  setText(seedsMistake, words);
  seedsMistake.hidden = words === "";
  seedsField.setAttribute("aria-invalid", String(words !== ""));
  if (words !== "") {
    announce(words);
  }
}

/** Says if the preset that now runs is not the lesson's, or not that of the results. */
function comparePresets(): void {
  const rules = store.rules.value;
  const isOutdated = shown !== undefined && rules !== undefined && identityOf(shown.source) !== identityOf(rules);
  byId("batch-outdated", HTMLElement).hidden = !isOutdated;
  byId("batch-edited", HTMLElement).hidden = rules === undefined || isHandedOut(rules);
}

function startIfAsked(seeds: string | undefined): void {
  if (seeds !== undefined) {
    seedsField.value = seeds;
    store.tab.set("batch");
    start();
  }
}

// There is no <form>, since a sandboxed frame may refuse to submit one.
onClick("batch-start", start);
seedsField.addEventListener("keydown", (event) => {
  if (event.key === "Enter") {
    start();
  }
});
window.addEventListener("beforeunload", (event) => {
  if (isUnkept && !hasDownloadedFolder()) {
    askBeforeLeaving(event);
  }
});
showKept();
store.rules.listen(comparePresets);
store.askedSeeds.listen(startIfAsked);
startIfAsked(store.askedSeeds.value);
