// The inspector describes the thing that is followed, and tells its life.

import { button, byId, make, onClick, setText } from "../dom";
import { announce } from "../shell/messages";
import type { Inspection, Send, Words } from "./methods";
import { redraw, redrawEach, showFacts, showTables } from "./pieces";

const title = byId("watch-thing-title", HTMLElement);
const program = byId("watch-program", HTMLElement);
const nextButton = byId("watch-next-creature", HTMLButtonElement);

let shownID: string | undefined;

export function startInspector(send: Send): void {
  onClick("watch-next-creature", () => {
    send({ kind: "nextCreature" });
  });
  onClick("watch-previous-creature", () => {
    send({ kind: "previousCreature" });
  });
  onClick("watch-let-go", () => {
    send({ kind: "select", id: "0" });
    nextButton.focus();
  });
}

function storyWords(words: Words, send: Send): Node | string {
  const id = words.id;
  if (id === undefined) {
    return `${words.text} `;
  }
  const visit = () => {
    send({ kind: "select", id });
    send({ kind: "visit", day: words.day });
  };
  return button(words.text, visit, "quiet");
}

export function showInspection(thing: Inspection | undefined, send: Send): void {
  for (const id of ["watch-thing", "watch-previous-creature", "watch-let-go"]) {
    const part = byId(id, HTMLElement);
    if (thing === undefined && part.contains(document.activeElement)) {
      nextButton.focus(); // or the keyboard would start again from the top of the page
    }
    part.hidden = thing === undefined;
  }
  byId("watch-invitation", HTMLElement).hidden = thing !== undefined;
  setText(title, thing?.title ?? "Inspector");
  setText(nextButton, thing === undefined ? "Follow a creature" : "Next creature");
  setText(byId("watch-thing-place", HTMLElement), thing?.place ?? "");
  if (thing !== undefined && thing.id !== shownID) {
    announce(`Following ${thing.title}, ${thing.place}.`);
  }
  shownID = thing?.id;

  redrawEach(
    byId("watch-story", HTMLElement),
    thing?.story ?? [],
    () => make("p"),
    (paragraph, line) => {
      redraw(paragraph, line, () => line.map((words) => storyWords(words, send)));
    },
  );
  showFacts(byId("watch-fields", HTMLElement), thing?.fields);
  showTables(byId("watch-thing-tables", HTMLElement), thing?.tables);
  byId("watch-program-box", HTMLElement).hidden = thing?.program === undefined;
  const [before, next, after] = thing?.program ?? ["", "", ""];
  redraw(program, thing?.program, () => [before, next === "" ? "" : make("mark", {}, next), after]);
}
