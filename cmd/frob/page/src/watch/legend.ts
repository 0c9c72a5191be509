// The key to the map, with the choice of its colours and its layers.

import { byId, make, setText } from "../dom";
import type { Key, Layer, Legend, Ramp, Send, Swatch } from "./methods";
import { redraw, showChoice, showOptions } from "./pieces";

const colour = byId("watch-colour", HTMLSelectElement);

export function startLegend(send: Send): void {
  colour.addEventListener("change", () => {
    send({ kind: "colour", name: colour.value });
  });
}

function swatchOf(swatch: Swatch): HTMLElement {
  const made = make("span", { class: `watch-swatch is-${swatch.shape}` });
  made.style.color = swatch.colour;
  made.style.setProperty("--size", swatch.size.toFixed(2));
  return made;
}

function keyItem(key: Key): HTMLElement {
  return make("li", {}, ...key.swatches.map(swatchOf), key.caption);
}

function rampItem(ramp: Ramp): HTMLElement {
  const bar = make("span", { class: "watch-ramp", role: "img", "aria-label": "is dark, and brightens to" });
  bar.style.backgroundImage = `linear-gradient(to right, ${ramp.colours.join(", ")})`;
  return make("li", {}, ramp.low, bar, ramp.high);
}

function layerItem(layer: Layer, send: Send): HTMLElement {
  const box = make("input", { type: "checkbox" });
  box.checked = layer.on;
  box.addEventListener("change", () => {
    send({ kind: "layer", name: layer.name, on: box.checked });
  });
  const swatch = swatchOf({ shape: "frame", colour: layer.colour, size: 1 });
  return make("li", {}, make("label", { class: "check" }, box, swatch, layer.name));
}

export function showLegend(legend: Legend, send: Send): void {
  const { groups = [], layers = [], levels = [], ramp } = legend;
  redraw(byId("watch-key", HTMLElement), [groups, layers], () => [
    ...groups.map(keyItem),
    ...layers.map((layer) => layerItem(layer, send)),
  ]);
  redraw(byId("watch-scale", HTMLElement), [levels, ramp], () => (ramp === undefined ? levels.map(keyItem) : [rampItem(ramp)]));
  showOptions(colour, legend.colours);
  showChoice(colour, legend.colour);
  const meaning = legend.help.charAt(0).toLowerCase() + legend.help.slice(1);
  setText(byId("watch-colour-help", HTMLElement), meaning === "" ? "" : `The colours show ${legend.colour}: ${meaning}`);
}
