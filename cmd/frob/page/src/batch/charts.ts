// The small charts under Q1 and Q2. Each is drawn in a box of 100 by 100 that stretches, with its labels in HTML round it.

import { make } from "../dom";
import type { Spread, Survival } from "./methods";

function shape(tag: string, attributes: Record<string, string>, ...children: Element[]): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

function path(kind: string, steps: string): Element {
  return shape("path", { class: kind, d: steps });
}

interface Chart {
  caption: string;
  /** What the picture shows, for a screen reader. */
  facts: string;
  up: string[];
  across: string[];
  paths: Element[];
}

function figureOf(chart: Chart): HTMLElement {
  const labels = (kind: string, texts: string[]) => make("div", { class: kind }, ...texts.map((text) => make("span", {}, text)));
  const picture = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" }, ...chart.paths);
  const plot = make("div", { class: "batch-plot", role: "img", "aria-label": chart.facts });
  plot.append(labels("batch-up", chart.up), picture, labels("batch-across", chart.across));
  return make("figure", { class: "batch-chart" }, make("figcaption", {}, chart.caption), plot);
}

export function survivalChart({ days, shares, lastDay }: Survival): HTMLElement {
  const corners = days.map((day, i) => `H${(100 * day) / Math.max(lastDay, 1)}V${100 - 100 * (shares[i] ?? 0)}`);
  const curve = `M0 0${corners.join("")}H100`;
  const lastPercent = Math.round(100 * (shares[shares.length - 1] ?? 0));
  return figureOf({
    caption: "Populations that have not died out",
    facts: `The share that has not died out is 100% on day 0, and ${lastPercent}% on day ${lastDay}.`,
    up: ["100%", "50%", "0%"],
    across: ["day 0", `day ${lastDay}`],
    paths: [path("area", `${curve}V100H0Z`), path("grid", "M0 0H100M0 50H100M0 100H100"), path("line", curve)],
  });
}

/** Draws a dot for each survivor. Those that would cover each other are piled up. */
export function spreadChart({ title, values, mean, labels }: Spread): HTMLElement {
  const least = Math.min(...values);
  const range = Math.max(...values) - least;
  const across = (value: number) => (range === 0 ? 50 : (100 * (value - least)) / range);
  const pileWidth = 4;
  const piles = new Map<number, number>();
  const dots = values.map((value) => {
    const pile = Math.round(across(value) / pileWidth);
    const level = piles.get(pile) ?? 0;
    piles.set(pile, level + 1);
    return { x: across(value), level };
  });
  const rise = Math.min(11, 88 / Math.max(...piles.values()));
  const marks = dots.map(({ x, level }) => `M${x} ${93 - level * rise}h0.001`);
  const [leastText, meanText, greatestText] = labels;
  return figureOf({
    caption: `Final ${title}: a dot for each survivor, and their mean dashed`,
    facts: `The values lie from ${leastText} to ${greatestText}, and their mean is ${meanText}.`,
    up: [],
    across: range === 0 ? ["", leastText, ""] : [leastText, greatestText],
    paths: [path("grid", "M0 100H100"), path("dots", marks.join("")), path("mean", `M${across(mean)} 0V100`)],
  });
}
