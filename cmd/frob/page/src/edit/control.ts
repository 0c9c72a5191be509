// The control of one setting. It holds no value of its own: it asks Go to change the text, and shows what the text then says.

import { make, setText } from "../dom";
import { announce } from "../shell/messages";
import { store } from "../store";
import { rewrite } from "./editor";
import { changeSetting, type Setting, type Verdict } from "./methods";
import { ask, reasonOf } from "./worker";

let controlsMade = 0;

/** Changes are made one after another, each to the text that the last has left. */
let queue = Promise.resolve();

/** The control that made the last change, under which any mistake that follows is shown. */
let lastUsed: Control | undefined;

function fieldOf(setting: Setting): HTMLInputElement | HTMLSelectElement {
  const plain = { type: "text", autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  switch (setting.control) {
    case "switch":
      return make("input", { type: "checkbox", role: "switch" });
    case "menu":
      return make("select", {}, make("option", { value: "", hidden: "" }, "auto"), ...(setting.choices ?? []).map(optionOf));
    case "text":
      return make("input", plain);
    case "long":
      return make("input", { ...plain, readonly: "", placeholder: "Write out every value to edit it" });
    // The keypads of a phone have no minus, and the decimal one may have a comma for a point.
    case "whole":
      return make("input", { ...plain, inputmode: setting.signed ? "text" : "numeric", placeholder: "auto" });
    case "decimal":
      return make("input", { ...plain, placeholder: "auto" });
  }
}

function optionOf(choice: string): HTMLOptionElement {
  return make("option", { value: choice }, choice);
}

export class Control {
  readonly element: HTMLElement;
  private readonly field: HTMLInputElement | HTMLSelectElement;
  private readonly slider: HTMLInputElement;
  private readonly complaint: HTMLElement;

  /** While the student types or drags, or a change is on its way, what the text says is older than what the control shows. */
  private isInHand = false;
  private changesUnderWay = 0;

  constructor(
    private setting: Setting,
    name: string,
  ) {
    const id = `setting-${++controlsMade}`;
    const label = make("label", { id: `${id}-name`, for: id }, name);
    const help = make("p", { id: `${id}-help`, class: "hint" }, setting.help);
    this.complaint = make("p", { id: `${id}-complaint`, class: "complaint" });
    this.field = fieldOf(setting);
    this.field.id = id;
    this.slider = make("input", { type: "range", "aria-labelledby": label.id });
    this.element = make("div", { class: `setting ${setting.control}`, "data-setting": setting.name });
    this.element.append(make("div", { class: "about" }, label, help), this.slider, this.field, this.complaint);

    for (const input of [this.field, this.slider]) {
      input.setAttribute("aria-describedby", `${help.id} ${this.complaint.id}`);
      input.addEventListener("input", () => {
        this.isInHand = true;
      });
      input.addEventListener("blur", () => {
        this.isInHand = false;
      });
    }
    this.slider.addEventListener("input", () => {
      this.field.value = this.slider.value;
      this.slider.setAttribute("aria-valuetext", this.slider.value);
    });
    this.slider.addEventListener("change", () => {
      this.submit(this.slider.value);
    });
    this.field.addEventListener("change", () => {
      this.submit(setting.control === "switch" && "checked" in this.field ? String(this.field.checked) : this.field.value);
    });
    this.show(setting);
  }

  show(setting: Setting): void {
    this.setting = setting;
    if (this.isInHand || this.changesUnderWay > 0) {
      return;
    }
    if (setting.control === "switch" && "checked" in this.field) {
      this.field.checked = setting.value === "true";
    } else {
      this.field.value = setting.value;
    }
    this.complain("");
    this.showSlider(setting);
  }

  /** A slider keeps its ends for as long as they hold the value, so that it does not move under the hand. */
  private showSlider({ slider, value }: Setting): void {
    const holds = this.slider.max !== "" && Number(this.slider.min) <= Number(value) && Number(value) <= Number(this.slider.max);
    if (slider !== undefined && !holds) {
      this.slider.min = slider.low;
      this.slider.max = slider.high;
      this.slider.step = slider.step;
    }
    this.slider.hidden = slider === undefined;
    this.slider.value = value;
    this.slider.setAttribute("aria-valuetext", value);
  }

  complain(words: string): void {
    setText(this.complaint, words);
    this.field.setAttribute("aria-invalid", String(words !== ""));
  }

  private submit(value: string): void {
    this.isInHand = false;
    this.changesUnderWay++;
    queue = queue.then(() => change(this, this.setting.name, value)).then(() => {
      this.changesUnderWay--;
    });
  }
}

async function change(control: Control, name: string, value: string): Promise<void> {
  const source = store.draft.value;
  try {
    const text = await ask(changeSetting, { source, name, value });
    if (source.text !== store.draft.value.text) {
      throw new Error("the text changed meanwhile; try again");
    }
    control.complain("");
    rewrite(text);
    lastUsed = control;
  } catch (error) {
    const words = `Not changed: ${reasonOf(error)}`;
    control.complain(words);
    announce(words);
  }
}

/** Repeats a mistake under the control that led to it, since the list may be out of sight. */
export function blameLastChange(verdict: Verdict): void {
  if (!verdict.isValid) {
    lastUsed?.complain(verdict.problems[0]?.message ?? "");
  }
  lastUsed = undefined;
}
