// The controls of the preset's settings: the few that lead, and then all of them by section.

import { byId, fill, make, setText } from "../dom";
import { blameLastChange, Control } from "./control";
import { progress, replaced } from "./draft";
import type { Setting, Verdict } from "./methods";

const box = byId("edit-settings", HTMLFieldSetElement);
const leadingBox = byId("edit-leading", HTMLElement);
const sectionsBox = byId("edit-sections", HTMLElement);

let settings = new Map<string, Setting>();
let controls: { name: string; control: Control }[] = [];

/** The controls are made anew only when this changes, so that they stay where they are while they are used. */
let layout = "";

/** Those that led when the preset was opened go on leading, whatever is added to the text. */
let leading: string[] = [];
const openSections = new Set<string>();

function controlOf(name: string, label: "name" | "key"): HTMLElement[] {
  const setting = settings.get(name);
  if (setting === undefined) {
    return [];
  }
  const control = new Control(setting, setting[label]);
  controls.push({ name, control });
  return [control.element];
}

/** A section gets its controls when it is first opened. */
function sectionOf(title: string, names: string[]): HTMLElement {
  const list = make("div", { class: "settings" });
  const section = make("details", {}, make("summary", {}, title), list);
  section.addEventListener("toggle", () => {
    if (!section.open) {
      openSections.delete(title);
      return;
    }
    openSections.add(title);
    if (!list.hasChildNodes()) {
      fill(list, ...names.flatMap((name) => controlOf(name, "key")));
    }
  });
  section.open = openSections.has(title);
  return section;
}

function layOut(all: Setting[]): void {
  controls = [];
  leading = leading.filter((name) => settings.has(name));
  if (leading.length === 0) {
    leading = all.filter((setting) => setting.leads).map((setting) => setting.name);
  }
  fill(leadingBox, ...leading.flatMap((name) => controlOf(name, "name")));
  const sections = new Map<string, string[]>();
  for (const { section, name } of all) {
    sections.set(section, [...(sections.get(section) ?? []), name]);
  }
  fill(sectionsBox, ...[...sections].map(([title, names]) => sectionOf(title || "Others", names)));
}

function show(verdict: Verdict): void {
  box.disabled = verdict.settings.length === 0;
  if (box.disabled) {
    return;
  }
  box.hidden = false;
  settings = new Map(verdict.settings.map((setting) => [setting.name, setting]));
  const newLayout = verdict.settings.map((setting) => `${setting.name} ${setting.control}`).join("\n");
  if (newLayout !== layout) {
    layout = newLayout;
    layOut(verdict.settings);
  }
  for (const { name, control } of controls) {
    const setting = settings.get(name);
    if (setting !== undefined) {
      control.show(setting);
    }
  }
  setText(byId("edit-left-out", HTMLElement), verdict.leftOut > 0 ? `${verdict.leftOut} more can be changed only in the text.` : "");
  blameLastChange(verdict);
}

export function startSettings(): void {
  replaced.listen(() => {
    layout = "";
    leading = [];
    box.disabled = true;
  });
  progress.listen((state) => {
    if (state.kind === "checked") {
      show(state.verdict);
    } else {
      box.disabled = true;
    }
    if (layout === "" && state.kind !== "waiting") {
      box.hidden = true; // its controls are those of another preset
    }
  });
}
