// The one place for messages. A part calls say, warn or announce, and needs no live region of its own.

import { byId, fill, make } from "../dom";

const box = byId("message", HTMLElement);
const text = byId("message-text", HTMLElement);
const closeButton = byId("message-close", HTMLButtonElement);
const politely = byId("spoken-politely", HTMLElement);
const atOnce = byId("spoken-at-once", HTMLElement);

const millisecondsOnShow = 10_000;
let timer: number | undefined;
let isWarningNew = false;

/** Tells a screen reader something when it is next idle, and shows nothing. */
export function announce(words: string): void {
  // A new element is spoken even if its words are those of the last.
  fill(politely, make("p", {}, words));
}

/** Shows and speaks news, such as that a link was copied. It leaves by itself, and does not cover a warning that is new. */
export function say(words: string): void {
  announce(words);
  if (isWarningNew) {
    return;
  }
  show(words, "note");
  timer = window.setTimeout(dismiss, millisecondsOnShow);
}

/** Shows and speaks at once what has gone wrong, and how to go on. It stays until it is dismissed or replaced. */
export function warn(words: string): void {
  fill(atOnce, make("p", {}, words));
  show(words, "note alarm");
  isWarningNew = true;
  timer = window.setTimeout(() => {
    isWarningNew = false;
  }, millisecondsOnShow);
}

/** Takes the message away. */
export function dismiss(): void {
  window.clearTimeout(timer);
  if (document.activeElement === closeButton) {
    byId("panels", HTMLElement).focus({ preventScroll: true });
  }
  isWarningNew = false;
  box.hidden = true;
  fill(text);
  fill(atOnce);
}

function show(words: string, classes: string): void {
  window.clearTimeout(timer);
  text.textContent = words;
  box.className = classes;
  box.hidden = false;
}

closeButton.addEventListener("click", dismiss);
