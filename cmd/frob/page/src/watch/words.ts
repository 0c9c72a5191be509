// The introduction, and the explanation of a run that has ended.

import { button, byId, make, setText } from "../dom";
import { announce } from "../shell/messages";
import { store } from "../store";
import type { About, Ending, Send } from "./methods";
import { redraw, showFacts } from "./pieces";

const endingBox = byId("watch-ending", HTMLElement);

function paragraphs(texts: string[]): HTMLElement[] {
  return texts.filter((text) => text.trim() !== "").map((text) => make("p", {}, text));
}

export function showAbout(about: About): void {
  redraw(byId("watch-introduction", HTMLElement), about, () => [
    ...paragraphs(about.world.split("\n\n")),
    about.preset === "" ? "" : make("h4", {}, `The preset ${about.presetName}`),
    ...paragraphs(about.preset.split("\n\n")),
  ]);
  showFacts(byId("watch-terms", HTMLElement), about.terms);
  showFacts(byId("watch-interventions", HTMLElement), about.interventions);
  byId("watch-interventions-box", HTMLElement).hidden = about.interventions === undefined;
}

function nextSteps(ending: Ending, send: Send): HTMLElement[] {
  const steps = [button("Next run", () => send({ kind: "next" }), "primary")];
  const decline = ending.decline;
  if (decline !== undefined) {
    steps.push(button("Go back to the decline", () => send({ kind: "visit", day: decline })));
  }
  if (ending.canSearch) {
    steps.push(button("Find survivor", () => send({ kind: "search" })));
  }
  steps.push(button("Change the rules", () => store.tab.set("rules")));
  return steps;
}

export function showEnding(ending: Ending | undefined, send: Send): void {
  if (ending === undefined) {
    if (endingBox.contains(document.activeElement)) {
      byId("watch-play", HTMLElement).focus({ preventScroll: true });
    }
    endingBox.hidden = true;
    setText(byId("watch-row", HTMLElement), "");
    return;
  }
  if (endingBox.hidden) {
    announce(`The run has ended. ${ending.title}`);
  }
  endingBox.hidden = false;
  endingBox.classList.toggle("caution", !ending.survived);
  setText(byId("watch-ending-title", HTMLElement), ending.title);
  const suggestion = ending.suggested === "" ? "" : `More runs survive with the preset ${ending.suggested}. You can choose it under Rules.`;
  redraw(byId("watch-ending-text", HTMLElement), ending, () => paragraphs([...(ending.paragraphs ?? []), suggestion]));
  redraw(byId("watch-next-steps", HTMLElement), ending, () => nextSteps(ending, send));
  setText(byId("watch-row", HTMLElement), ending.row);
}
