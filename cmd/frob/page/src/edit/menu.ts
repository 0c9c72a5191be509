// The menu of presets, and the buttons that replace the text with another.

import { byId, fill, make, onClick, setText } from "../dom";
import { lesson, type Source } from "../lesson";
import { forgetCrash } from "../link/crash";
import { identityOf } from "../link/record";
import { say, warn } from "../shell/messages";
import { store } from "../store";
import { draftAsFile, isOwnWork, type Origin, progress, replace, replaced } from "./draft";
import { type Choice, listPresets, spellOutPreset } from "./methods";
import { ask, reasonOf } from "./worker";

const menu = byId("edit-preset", HTMLSelectElement);
const resetButton = byId("edit-reset", HTMLButtonElement);
const ownOption = make("option", { value: ":own", hidden: "" });
const lessonOption = make("option", { value: ":lesson" }, `This lesson: ${lesson.preset.name}`);

let choices: Choice[] = [];

/** Replaces the text at the student's wish, and says where any work on the old one has gone. */
export function switchTo(source: Source, origin: Origin, news = ""): void {
  const kept = isOwnWork() ? "Your last text is kept under Earlier edits." : "";
  if (origin === "menu") {
    forgetCrash();
  }
  const message = `${news} ${kept}`.trim();
  if (message !== "") {
    say(message);
  }
  replace(source, origin);
}

function showChoice(): void {
  const draft = store.draft.value;
  const isDraft = (source: Source) => source.text === draft.text && identityOf(source) === identityOf(draft);
  const builtin = choices.find((choice) => isDraft(choice.source));
  const chosen = isDraft(lesson.preset) ? lessonOption.value : (builtin?.source.name ?? ownOption.value);
  setText(ownOption, isOwnWork() ? `Yours: ${draftAsFile().name}` : draft.name);
  ownOption.hidden = chosen !== ownOption.value;
  ownOption.disabled = ownOption.hidden; // Safari shows a hidden option
  menu.value = chosen;
  resetButton.setAttribute("aria-disabled", String(chosen === lessonOption.value));
}

function optionOf({ source, description }: Choice): HTMLOptionElement {
  return make("option", { value: source.name }, `${source.name} – ${description}`);
}

async function listBuiltins(): Promise<void> {
  try {
    choices = await ask(listPresets, {});
  } catch {
    return; // The page says why an engine cannot start. The menu tries again when it gets the focus.
  }
  const worlds = new Set(choices.map((choice) => choice.world));
  const groups = [...worlds].map((world) => {
    const ofWorld = choices.filter((choice) => choice.world === world);
    return make("optgroup", { label: world }, ...ofWorld.map(optionOf));
  });
  fill(menu, ownOption, lessonOption, ...groups);
  showChoice();
}

async function spellOut(): Promise<void> {
  if (progress.value.kind !== "checked") {
    warn("The text can be written out only once it has been checked."); // since this work cannot be stopped
    return;
  }
  try {
    const whole = await ask(spellOutPreset, store.draft.value);
    switchTo(whole, "own", "The text now has every value and rule.");
  } catch (error) {
    warn(`Mend the text before you write it out: ${reasonOf(error)}`);
  }
}

export function startMenu(): void {
  fill(menu, ownOption, lessonOption);
  showChoice();
  replaced.listen(showChoice);
  let hasListed = false;
  progress.listen((state) => {
    showChoice();
    if (state.kind !== "checked" || state.verdict.settings.length > 0) {
      setText(byId("edit-description", HTMLElement), state.kind === "checked" ? state.verdict.description : "");
    }
    // The list waits for the first check, which the first run is waiting for.
    if (!hasListed && state.kind !== "waiting") {
      hasListed = true;
      void listBuiltins();
    }
  });
  menu.addEventListener("focus", () => {
    if (choices.length === 0) {
      void listBuiltins();
    }
  });
  menu.addEventListener("change", () => {
    const builtin = choices.find((choice) => choice.source.name === menu.value);
    switchTo(builtin?.source ?? lesson.preset, "menu");
  });
  resetButton.addEventListener("click", () => {
    if (menu.value !== lessonOption.value) {
      switchTo(lesson.preset, "menu", "The lesson is back as it was handed out.");
    }
  });
  onClick("edit-spell-out", () => void spellOut());
}
