// The panel that shows a link to the text and the seed, and takes a pasted one.

import { byId, onClick, setText } from "../dom";
import { progress } from "../edit/draft";
import { writeLink } from "../edit/methods";
import { ask, reasonOf } from "../edit/worker";
import { copyFrom } from "../shell/clipboard";
import { store } from "../store";
import { addressWith } from "./address";
import { follow } from "./follow";

const panel = byId("share", HTMLElement);
const opener = byId("share-open", HTMLButtonElement);
const linkBox = byId("share-link", HTMLTextAreaElement);
const copyButton = byId("share-copy", HTMLButtonElement);
const about = byId("share-about", HTMLElement);

/** Some mail and chat programs cut a link that is longer. */
const safeLength = 2000;

function reachOfLink(): string {
  const otherwise = "Send the page's file too. Whoever opens that can paste the link below, and gets the same run.";
  if (!location.protocol.startsWith("http")) {
    return `This page is a file on your device, so a click on the link will not open it on another. ${otherwise}`;
  }
  if (["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) {
    return `This page is served by your own computer, so a click on the link will not open it on another. ${otherwise}`;
  }
  return "Anyone who can open this page can open the link, and gets the same run.";
}

async function showLink(): Promise<void> {
  if (panel.hidden) {
    return;
  }
  const seed = store.seed.value;
  try {
    linkBox.value = addressWith(await ask(writeLink, { source: store.draft.value, seed }));
    const state = progress.value;
    const sentences = [`It holds the text as it stands, and seed ${seed}.`];
    if (state.kind === "checked" && !state.verdict.isValid) {
      sentences.push("The text has a mistake, so it will open but not run.");
    }
    if (linkBox.value.length > safeLength) {
      sentences.push(`It has ${linkBox.value.length} characters, and some mail and chat programs cut so long a link.`);
    }
    setText(about, sentences.join(" "));
  } catch (error) {
    linkBox.value = "";
    setText(about, `There is no link: ${reasonOf(error)}`);
  }
  copyButton.disabled = linkBox.value === "";
}

export function startShare(): void {
  setText(byId("share-reach", HTMLElement), reachOfLink());
  opener.addEventListener("click", () => {
    panel.hidden = !panel.hidden;
    opener.setAttribute("aria-expanded", String(!panel.hidden));
    void showLink();
  });
  progress.listen(() => void showLink());
  store.seed.listen(() => void showLink());
  copyButton.addEventListener("click", () => void copyFrom(linkBox, "link"));

  // This is no form, since a sandboxed frame does not submit one.
  const pasted = byId("share-pasted", HTMLInputElement);
  onClick("share-follow", () => void follow(pasted.value));
  pasted.addEventListener("keydown", (event) => {
    if (event.key === "Enter") {
      void follow(pasted.value);
    }
  });
}
