// Shows the answers of a batch, and the table of its runs.

import { byId, fill, make, setText } from "../dom";
import { lesson } from "../lesson";
import { isHandedOut } from "../link/record";
import { store } from "../store";
import { spreadChart, survivalChart } from "./charts";
import type { Answer, Results, Row } from "./methods";
import type { Finished } from "./runner";

const firstRows = 10;
const furtherRows = 100;
const mostFailures = 3;

const tableBody = byId("batch-rows", HTMLTableSectionElement);
const moreButton = byId("batch-more", HTMLButtonElement);

/** Makes a sentence of one of Go's messages. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1) + (message.endsWith(".") ? "" : ".");
}

export function showResults(batch: Finished): void {
  const { results } = batch;
  const isEdited = batch.source.name === lesson.preset.name && !isHandedOut(batch.source);
  setText(byId("batch-scope", HTMLElement), isEdited ? `${results.scope}, with your edits` : results.scope);
  const notes = batch.notes.map((note) => make("p", { class: "note caution" }, sentence(note)));
  fill(byId("batch-notes", HTMLElement), ...failuresOf(batch), ...notes);
  fill(byId("batch-answers", HTMLElement), ...results.answers.map((answer) => cardOf(answer, results)));
  showTable(results);
  byId("batch-results", HTMLElement).hidden = false;
}

function failuresOf({ results, failures }: Finished): HTMLElement[] {
  if (results.failed === 0) {
    return [];
  }
  const words = `A rule failed in ${results.failed} of the runs. Mend it under Rules, and run the batch again.`;
  const examples = failures.slice(0, mostFailures).map((failure) => make("li", {}, failure));
  return [make("div", { class: "note alarm" }, make("p", {}, words), make("ul", {}, ...examples))];
}

function cardOf(answer: Answer, results: Results): HTMLElement {
  const card = make("div", { class: "card stack" });
  if (answer.label !== "") {
    card.append(make("h4", {}, make("span", { class: "batch-label" }, answer.label), " ", answer.question));
  }
  card.append(make("p", {}, answer.text));
  card.append(...(answer.notes ?? []).map((note) => make("p", { class: "hint" }, note)));
  if (answer.label === "Q1" && results.survival !== undefined) {
    card.append(survivalChart(results.survival));
  }
  if (answer.label === "Q2" && results.spread !== undefined) {
    card.append(spreadChart(results.spread));
  }
  return card;
}

function showTable({ rows, measures = [] }: Results): void {
  const numberTitles = ["days", ...measures].map((title) => make("th", { scope: "col", class: "number" }, title));
  const wordTitles = ["seed", "outcome"].map((title) => make("th", { scope: "col" }, title));
  fill(byId("batch-columns", HTMLTableRowElement), ...wordTitles, ...numberTitles);
  const addRows = (count: number) => {
    const from = tableBody.rows.length;
    tableBody.append(...rows.slice(from, from + count).map((row) => lineOf(row, measures.length)));
    const left = rows.length - tableBody.rows.length;
    moreButton.hidden = left === 0;
    moreButton.textContent = `Show ${Math.min(left, furtherRows)} more`;
  };
  fill(tableBody);
  addRows(firstRows);
  moreButton.onclick = () => {
    const firstNew = tableBody.rows.length;
    addRows(furtherRows);
    tableBody.rows[firstNew]?.querySelector("button")?.focus();
  };
}

function lineOf(row: Row, measures: number): HTMLElement {
  const watch = make("button", { type: "button", class: "quiet batch-watch", "aria-label": `Watch seed ${row.seed}` }, row.seed);
  watch.addEventListener("click", () => {
    store.seed.set(row.seed);
    store.tab.set("watch");
  });
  const values = Array.from({ length: measures }, (_, i) => row.values?.[i] ?? "");
  return make(
    "tr",
    {},
    make("th", { scope: "row" }, watch),
    make("td", row.survived ? { class: "batch-survived" } : {}, row.fate),
    ...[String(row.days), ...values].map((value) => make("td", { class: "number" }, value)),
  );
}
