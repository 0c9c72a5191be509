// The controls that play the run: its buttons, its speed, its seed and its timeline.

import { byId, onClick, setText } from "../dom";
import { Refusal } from "../engine/engine";
import { announce, warn } from "../shell/messages";
import { store } from "../store";
import type { Clock } from "./methods";
import { showChoice, showOptions } from "./pieces";
import type { Remote } from "./remote";

const play = byId("watch-play", HTMLButtonElement);
const speed = byId("watch-speed", HTMLSelectElement);
const seed = byId("watch-seed", HTMLInputElement);
const timeline = byId("watch-timeline", HTMLInputElement);
const progress = byId("watch-day", HTMLElement);

let shownSeed: string | undefined;
let isScrubbing = false;
let speaksNextStop = false;

export function startControls(remote: Remote): void {
  const buttons = { play: "toggle", step: "step", back: "stepBack", again: "again", next: "next" } as const;
  for (const [name, kind] of Object.entries(buttons)) {
    onClick(`watch-${name}`, () => {
      speaksNextStop = true;
      remote.send({ kind });
    });
  }
  speed.addEventListener("change", () => {
    remote.send({ kind: "speed", name: speed.value });
  });
  seed.value = store.seed.value;
  store.seed.listen(showSeed);
  seed.addEventListener("change", () => {
    void useTypedSeed(remote);
  });
  startTimeline(remote);
}

function showSeed(text: string): void {
  seed.value = text;
  seed.removeAttribute("aria-invalid");
}

async function useTypedSeed(remote: Remote): Promise<void> {
  try {
    await remote.useSeed(seed.value);
  } catch (error) {
    seed.setAttribute("aria-invalid", "true");
    warn(error instanceof Refusal ? `That seed cannot be used: ${error.message}.` : "The seed could not be read. Type it again.");
  }
}

function startTimeline(remote: Remote): void {
  const scrub = (on: boolean) => {
    if (on !== isScrubbing) {
      isScrubbing = on;
      remote.send({ kind: "scrub", on });
    }
  };
  timeline.addEventListener("pointerdown", () => {
    scrub(true);
  });
  for (const end of ["pointerup", "pointercancel", "blur"]) {
    window.addEventListener(end, () => {
      scrub(false);
    });
  }
  // A key or a screen reader pauses the run, which would otherwise move the slider away from under them.
  timeline.addEventListener("input", () => {
    remote.send({ kind: isScrubbing ? "goTo" : "visit", day: timeline.valueAsNumber });
  });
}

/** Says what is going on while there are no frames. */
export function showWait(text: string): void {
  setText(progress, text);
}

export function showSpeeds(speeds: string[]): void {
  showOptions(speed, speeds);
}

export function showClock(clock: Clock): void {
  setText(play, clock.isPlaying ? "Pause" : "Play");
  setText(progress, clock.progress);
  showChoice(speed, clock.speed);
  if (clock.seed !== shownSeed) {
    showSeed(clock.seed);
  }
  // A screen reader speaks each change of a slider that has the focus.
  const isListenedTo = document.activeElement === timeline && timeline.matches(":focus-visible") && clock.isPlaying;
  if (!isScrubbing && !isListenedTo) {
    timeline.max = String(clock.timelineEnd);
    timeline.value = String(clock.heading);
  }
  if (speaksNextStop && !clock.isPlaying && clock.day === clock.heading) {
    speaksNextStop = false;
    announce(`Seed ${clock.seed}. ${clock.progress}.`);
  }
  shownSeed = clock.seed;
}
