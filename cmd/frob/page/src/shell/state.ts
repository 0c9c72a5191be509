// The state of the whole page, which <html data-state> holds: loading, ready or failed. Without a script it has none.

import { byId, download, onClick, whenParsed } from "../dom";
import { store } from "../store";
import { warn } from "./messages";

interface Failure {
  title: string;
  advice: string;
}

const tooOld: Failure = {
  title: "This browser is too old for the simulation",
  advice: "Update it, or open this file in Chrome 97, Firefox 113, Safari 16.4 or a later one.",
};

const noWebAssembly: Failure = {
  title: "WebAssembly is switched off in this browser",
  advice:
    "The simulation needs it. Lockdown Mode on an iPhone or iPad switches it off, as some schools' settings do. " +
    "Allow it for this page, or open this file in another browser.",
};

const cutShort: Failure = {
  title: "This file is incomplete",
  advice: "Its end is missing, as happens when a download is interrupted. Download it again.",
};

const damaged: Failure = {
  title: "This file is damaged",
  advice: "Something has changed it since it was made. Download it again, and open the new copy.",
};

const blocked: Failure = {
  title: "The simulation was not allowed to start",
  advice:
    "The site that shows this page may forbid the background worker that it needs. Download the file, and open it from your " +
    "own device. If you have done that already, close other tabs to free some memory.",
};

const broken: Failure = {
  title: "The simulation could not start",
  advice: "Close other tabs to free some memory, and try again. If that does not help, update your browser.",
};

const root = document.documentElement;

/** Puts the reason in place of the parts, with the student's text. The first reason stands. */
function fail(failure: Failure, detail = ""): void {
  if (root.dataset.state === "failed") {
    return;
  }
  root.dataset.state = "failed";
  const title = byId("failure-title", HTMLElement);
  title.textContent = failure.title;
  byId("failure-advice", HTMLElement).textContent = failure.advice;
  byId("failure-detail", HTMLElement).textContent = detail === "" ? "" : `Details: ${detail}`;
  byId("failure", HTMLElement).hidden = false;
  offerRules();
  title.focus();
}

function offerRules(): void {
  const box = byId("failure-rules", HTMLTextAreaElement);
  box.value = store.draft.value.text;
  store.draft.listen((draft) => {
    box.value = draft.text;
  });
  onClick("failure-save", () => {
    const { name, text } = store.draft.value;
    download(name.endsWith(".toml") ? name : `${name}.toml`, text, "application/toml");
  });
  onClick("failure-reload", () => {
    location.reload();
  });
}

/** Tells of an error that no part has dealt with. */
function reportError(detail: string): void {
  if (root.dataset.state === "loading") {
    fail(broken, detail);
  } else if (root.dataset.state === "ready") {
    warn(`Something went wrong in this page. Save your preset, and then reload it. Details: ${detail}`);
  }
}

export function startState(): void {
  root.dataset.state = "loading";
  window.addEventListener("error", (event) => {
    // An event without an error is a browser's harmless notice, or comes from an extension.
    if (event.error instanceof Error) {
      reportError(event.message);
    }
  });
  window.addEventListener("unhandledrejection", (event) => {
    reportError(String(event.reason));
  });

  if (!("WebAssembly" in window)) {
    fail(noWebAssembly);
  }
  const missing = ["Worker", "BigInt", "ResizeObserver", "DecompressionStream"].filter((feature) => !(feature in window));
  if (missing.length > 0) {
    fail(tooOld, `it has no ${missing.join(" or ")}`);
  }
  void whenParsed.then(() => {
    if (document.getElementById("end-of-file") === null) {
      fail(cutShort);
    }
  });

  // Only the first engine decides. If a later one fails, the part that asked for it says so.
  store.engineStart.listen((start) => {
    if (root.dataset.state !== "loading") {
      return;
    }
    if (start.outcome === "ready") {
      root.dataset.state = "ready";
    } else {
      fail(start.outcome === "damaged" ? damaged : blocked, start.detail);
    }
  });
}
