// Follows a link: that of the address, or one that is pasted.

import { isOwnWork, replace } from "../edit/draft";
import { earlierEdits } from "../edit/earlier";
import { type Link, readLink } from "../edit/methods";
import { ask, reasonOf } from "../edit/worker";
import { lesson } from "../lesson";
import { say, warn } from "../shell/messages";
import { store } from "../store";
import { fragment, showFragment } from "./address";
import { canNoticeCrash } from "./crash";

let linksFollowed = 0;

/** Returns false if the link is refused, and then nothing has changed. */
export async function follow(address: string): Promise<boolean> {
  const number = ++linksFollowed;
  let link: Link;
  try {
    link = await ask(readLink, address);
  } catch (error) {
    warn(`This link cannot be opened: ${reasonOf(error)}`);
    return false;
  }
  if (number !== linksFollowed) {
    return true; // a later link has taken its place
  }
  const coversWork = isOwnWork() || store.rules.value === undefined;

  // A reload follows the link again, unless that could lead back into a crash unnoticed.
  showFragment(canNoticeCrash ? address.slice(address.indexOf("#")).replace(/\s/g, "") : "");
  const tab = link.seeds === undefined ? "watch" : "batch";
  replace(link.source ?? lesson.preset, "link", { seed: link.seed, seeds: link.seeds, tab });
  if (coversWork && earlierEdits().length > 0) {
    say("The link has brought its own preset. Yours is kept in Rules, under Earlier edits.");
  }
  return true;
}

export function followNewLinks(): void {
  const followAddress = () => {
    if (fragment() !== "") {
      void follow(fragment());
    }
  };
  window.addEventListener("hashchange", followAddress);

  // A link in the notes may be the one that the address has already, and then the browser reports no change.
  document.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("a")?.href === location.href) {
      followAddress();
    }
  });
}
