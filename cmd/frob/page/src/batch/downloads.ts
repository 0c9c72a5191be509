// What a student hands in: the rows, the output folder and the report.

import { byId, download } from "../dom";
import { lesson } from "../lesson";
import { lasting } from "../link/storage";
import { copyFrom } from "../shell/clipboard";
import { type Workers, Job } from "./job";
import { replayProgress, writeReport } from "./methods";
import { sentence } from "./results";
import type { Finished } from "./runner";

const authorField = byId("report-author", HTMLInputElement);
const discussionField = byId("report-discussion", HTMLTextAreaElement);
const csvDetails = byId("batch-csv-details", HTMLDetailsElement);
const csvText = byId("batch-csv-text", HTMLTextAreaElement);
const againButton = byId("report-again", HTMLButtonElement);
const job = new Job("report", "report");

let isFolderDownloaded = false;

export function hasDownloadedFolder(): boolean {
  return isFolderDownloaded;
}

/** Gives a button its action, in place of any that it had. */
function setAction(id: string, action: () => void): void {
  byId(id, HTMLButtonElement).onclick = action;
}

/** Makes the buttons give the files of a batch. */
export function offerDownloads(batch: Finished): void {
  job.cancel(", since a newer batch has finished");
  againButton.hidden = true;
  isFolderDownloaded = false;
  const showCSV = () => {
    csvText.value = csvDetails.open ? batch.results.csv : ""; // a long text is slow to lay out
  };
  showCSV();
  csvDetails.ontoggle = showCSV;
  setAction("batch-csv", () => {
    download("runs.csv", batch.results.csv, "text/csv");
  });
  setAction("batch-zip", () => {
    download("results.zip", batch.zip, "application/zip");
    isFolderDownloaded = true;
  });
  setAction("batch-csv-copy", () => void copyFrom(csvText, "CSV"));
  setAction("report-start", () => void job.run((workers) => makeReport(workers, batch)));
}

async function makeReport(workers: Workers, batch: Finished): Promise<void> {
  againButton.hidden = true;
  const engine = workers.start();
  engine.on(replayProgress, ({ seed, day, lastDay }) => {
    if (day < lastDay) {
      job.show(`Replaying seed ${seed} for the charts: day ${day} of ${lastDay}`, day / lastDay);
    }
  });
  job.show("Reading the results…");
  const report = await engine.call(writeReport, { author: authorField.value.trim(), discussion: discussionField.value }, batch.zip);
  const save = () => {
    download("report.pdf", report.bytes, "application/pdf");
  };
  save();
  // A browser may ignore a download that comes long after the tap.
  againButton.onclick = save;
  againButton.hidden = false;
  const warnings = (report.value.warnings ?? []).map(sentence);
  job.tell(["The report is ready, as report.pdf.", ...warnings].join(" "), warnings.length > 0 ? "note caution" : "note");
}

/** Keeps what is typed into a field for the next visit, or says that it cannot. */
function keepTyped(field: HTMLInputElement | HTMLTextAreaElement, key: string): void {
  field.value = lasting.read(key) ?? "";
  field.addEventListener("input", () => {
    againButton.hidden = true; // that report lacks this edit
    byId("report-unsaved", HTMLElement).hidden = lasting.write(key, field.value);
  });
  // Another tab of the lesson may have gone on with the text, which typing here would then overwrite.
  window.addEventListener("storage", (event) => {
    if (event.key === key && event.newValue !== null) {
      field.value = event.newValue;
    }
  });
}

keepTyped(authorField, "frob.author");
// The key has no path in it, so that a fresh download of the lesson finds the discussion.
keepTyped(discussionField, `frob.discussion.${JSON.stringify([lesson.title, lesson.preset.name])}`);
setAction("report-start", () => {
  job.tell("A report is of a batch, so run one first.");
});
