// The Watch part. It hands what the worker sends to the map and the panels.

import { byId, onClick, setText } from "../dom";
import { EngineGone } from "../engine/engine";
import { say } from "../shell/messages";
import { store } from "../store";
import { showCharts, startCharts, wantsAllCharts } from "./charts";
import { showClock, showSpeeds, showWait, startControls } from "./controls";
import { showInspection, startInspector } from "./inspector";
import { showLegend, startLegend } from "./legend";
import { mapWidth, showPicture, startMap } from "./map";
import type { About, Command, Frame, Notice, Panels, View } from "./methods";
import { showFacts, showTables } from "./pieces";
import { Remote } from "./remote";
import { showAbout, showEnding } from "./words";

const section = byId("watch", HTMLElement);
const numbers = byId("watch-numbers", HTMLDetailsElement);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The room that the map has. It is measured only when it changes, since that makes the browser lay the page out. */
let room = { width: 0, mostHeight: 0 };
let lastNotice = 0;

const remote = new Remote({ view, opening, opened, show, refused, halted });

function send(command: Command): void {
  remote.send(command);
}

function view(): View | undefined {
  if (document.hidden || room.width === 0) {
    return undefined;
  }
  return {
    ...room,
    density: window.devicePixelRatio,
    isLight: store.theme.value === "light",
    isStill: reducedMotion.matches,
    allCharts: wantsAllCharts(),
    numbers: numbers.open,
  };
}

function measure(): void {
  const roomForTwoColumns = 860;
  section.classList.toggle("is-wide", section.offsetWidth >= roomForTwoColumns);
  // The root's height, unlike the window's, stays the same while a phone hides its address bar.
  room = { width: mapWidth(), mostHeight: Math.round(0.4 * document.documentElement.clientHeight) };
  remote.refresh();
}

/** Shows what keeps the run from being as it was asked for, or nothing for "". */
function showTrouble(text: string, kind: "caution" | "alarm", canRestart = false): void {
  const box = byId("watch-trouble", HTMLElement);
  if (text === "" && box.contains(document.activeElement)) {
    byId("watch-play", HTMLElement).focus();
  }
  box.hidden = text === "";
  box.className = `note row ${kind}`;
  setText(byId("watch-trouble-text", HTMLElement), text);
  byId("watch-restart", HTMLElement).hidden = !canRestart;
}

function opening(): void {
  showWait("Making the world…");
}

function opened(about: About): void {
  showTrouble(about.caution, "caution");
  showSpeeds(about.speeds);
  showAbout(about);
}

function showStopped(): void {
  showWait("Stopped");
  if (section.dataset.run === "shown") {
    section.dataset.run = "stopped";
  }
  lastNotice = 0;
}

function refused(reason: string, hasRun: boolean): void {
  showTrouble(`This cannot be run: ${reason}.${hasRun ? " The map still shows the run from before." : ""}`, "alarm");
  if (!hasRun) {
    showStopped();
  }
}

function halted(cause: unknown): void {
  const detail = cause instanceof Error ? cause.message : String(cause);
  let advice = "The run has stopped because of a fault.";
  if (cause instanceof EngineGone && cause.reason === "crashed") {
    advice = "The run has stopped, most likely for lack of memory. Close other tabs, or make the world smaller under Rules.";
  } else if (cause instanceof EngineGone) {
    advice = "The browser would not start the simulation. Close other tabs, or download this file and open it from your device.";
  }
  showTrouble(`${advice} Your edits are safe. (${detail})`, "alarm", true);
  showStopped();
}

function show(frame: Frame, pixels: Uint8Array<ArrayBuffer>): void {
  if (frame.picture !== undefined) {
    showPicture(frame.picture, pixels);
    section.dataset.run = "shown";
  }
  if (frame.clock !== undefined) {
    showClock(frame.clock);
  }
  if (frame.panels !== undefined) {
    showPanels(frame.panels);
  }
}

function showPanels(panels: Panels): void {
  byId("watch-canvas", HTMLElement).setAttribute("aria-label", `The world: ${panels.living}`);
  showLegend(panels.legend, send);
  showEnding(panels.ending, send);
  showInspection(panels.inspection, send);
  showCharts(panels.charts);
  showFacts(byId("watch-metrics", HTMLElement), panels.numbers);
  showTables(byId("watch-tables", HTMLElement), panels.tables);
  showNotice(panels.notice);
}

/** The player's warnings about a preset are shown under Rules, beside the text. */
function showNotice(notice: Notice): void {
  if (notice.serial !== lastNotice && notice.text !== "" && !notice.isWarning) {
    say(notice.text);
  }
  lastNotice = notice.serial;
}

function refresh(): void {
  remote.refresh();
}

startControls(remote);
startMap(send);
startLegend(send);
startInspector(send);
startCharts(refresh);
onClick("watch-restart", () => {
  remote.restart();
});
numbers.addEventListener("toggle", refresh);
document.addEventListener("visibilitychange", refresh);
store.theme.listen(refresh);
window.addEventListener("resize", measure);
new ResizeObserver(measure).observe(section);
measure();
