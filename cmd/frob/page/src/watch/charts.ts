// The charts, each with its present values in text.

import { byId, make, onClick, setText } from "../dom";
import { store } from "../store";
import type { Chart, Charts, Line, Run } from "./methods";
import { redraw } from "./pieces";
import { Plot } from "./plot";

const list = byId("watch-chart-list", HTMLElement);
const moreButton = byId("watch-more-charts", HTMLButtonElement);

/** A card is one chart on the page. It serves for as long as the chart keeps its outline: all but its numbers. */
interface Card {
  outline: string;
  figure: HTMLElement;
  key: HTMLElement;
  plot: Plot;
}

const cards: Card[] = [];

export function startCharts(refresh: () => void): void {
  onClick("watch-more-charts", () => {
    moreButton.setAttribute("aria-expanded", String(!wantsAllCharts()));
    refresh();
  });
}

export function wantsAllCharts(): boolean {
  return moreButton.getAttribute("aria-expanded") === "true";
}

function outlineOf(chart: Chart): string {
  return JSON.stringify([chart.title, chart.axis, chart.lines, chart.runs.map((run) => run.label), store.theme.value]);
}

function stroke(colour: string): HTMLElement {
  const made = make("span", { class: "watch-stroke" });
  made.style.color = colour;
  return made;
}

function lineItem(line: Line, value: string): HTMLElement {
  const side = line.isRight ? make("span", { class: "hint" }, "(right)") : "";
  return make("li", {}, stroke(line.colour), `${line.label} `, make("b", {}, value), side);
}

function otherRunItem(run: Run, lines: Line[]): HTMLElement {
  const readings = lines.flatMap((line, index) => (run.today[index] ? [`${line.label} ${run.today[index]}`] : []));
  const text = readings.length === 0 ? `Faint: ${run.label}` : `Faint: ${run.label} (${readings.join(", ")})`;
  return make("li", { class: "watch-other-run" }, text);
}

function keyItems(chart: Chart): HTMLElement[] {
  const [own, ...others] = chart.runs;
  return [
    ...chart.lines.map((line, index) => lineItem(line, own?.today[index] ?? "")),
    ...others.map((run) => otherRunItem(run, chart.lines)),
  ];
}

/** The card must be in the page before its plot is made, which takes its width from there. */
function newCard(chart: Chart, charts: Charts, old: Card | undefined): Card {
  const key = make("ul", { class: "watch-key", "aria-label": "Today's values" });
  const box = make("div", { class: "watch-plot", role: "img", "aria-label": `${chart.title} against the day` });
  const caption = make("figcaption", {}, make("b", {}, chart.title), " ", make("span", { class: "hint" }, `(${chart.axis})`));
  const figure = make("figure", { class: "card watch-chart" }, caption, box, key);
  old?.plot.destroy();
  if (old === undefined) {
    list.append(figure);
  } else {
    old.figure.replaceWith(figure);
  }
  return { outline: outlineOf(chart), figure, key, plot: new Plot(box, chart, charts) };
}

export function showCharts(charts: Charts): void {
  const shown = charts.shown ?? [];
  for (const card of cards.splice(shown.length)) {
    card.plot.destroy();
    card.figure.remove();
  }
  shown.forEach((chart, index) => {
    if (cards[index]?.outline !== outlineOf(chart)) {
      cards[index] = newCard(chart, charts, cards[index]);
    }
  });
  // Only now that all the cards are there does each have its final width.
  shown.forEach((chart, index) => {
    const card = cards[index];
    if (card !== undefined) {
      card.plot.update(chart, charts);
      redraw(card.key, [card.outline, chart.runs.map((run) => run.today)], () => keyItems(chart));
    }
  });
  moreButton.hidden = shown.length === charts.count && !wantsAllCharts();
  setText(moreButton, wantsAllCharts() ? "Fewer charts" : `Show all ${String(charts.count)} charts`);
}
