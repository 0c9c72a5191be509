// The clipboard, which a sandboxed frame may not use.

import { say } from "./messages";

/** Copies the text of a box, or else selects it. The noun names that text in the message. */
export async function copyFrom(box: HTMLTextAreaElement, noun: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(box.value);
    say(`The ${noun} is copied.`);
  } catch {
    box.focus();
    box.setSelectionRange(0, box.value.length);
    say(`The browser does not let this page copy. The ${noun} is selected, so that you can copy it yourself.`);
  }
}
