// Decides which parts are on show. A narrow window has one at a time. A wide one has the notes beside any part, and the
// world beside the rules.

import { byId } from "../dom";
import { store, type Tab } from "../store";

/** frame.css has the same query. */
const wide = matchMedia("(min-width: 62em) and (min-height: 30em)");

/** Paper is narrow, but it is to have the parts that the screen has. */
let isPrinting = false;

const parts = (["notes", "watch", "rules", "batch"] as const).filter((part) => document.getElementById(part) !== null);
const panels = byId("panels", HTMLElement);
const notesSwitch = document.getElementById("notes-switch");
let wantsNotesBeside = true;

/** How far down the student was in each part of a narrow window, where they all share the window's scroll bar. */
const scrolled = new Map<Tab, number>();
let lastTab: Tab | undefined;

function tabButton(part: Tab): HTMLButtonElement {
  return byId(`tab-${part}`, HTMLButtonElement);
}

function currentTab(): Tab {
  return wide.matches && store.tab.value === "notes" ? "watch" : store.tab.value;
}

function isShown(part: Tab): boolean {
  const current = currentTab();
  if (part === current || !wide.matches) {
    return part === current;
  }
  return (part === "notes" && wantsNotesBeside) || (part === "watch" && current === "rules");
}

function arrange(): void {
  const current = currentTab();
  const focused = document.activeElement;
  if (lastTab !== undefined) {
    scrolled.set(lastTab, window.scrollY);
  }
  for (const part of parts) {
    const section = byId(part, HTMLElement);
    section.hidden = !isShown(part);
    tabButton(part).setAttribute("aria-selected", String(part === current));
    tabButton(part).tabIndex = part === current ? 0 : -1;
    if (section.hidden && section.contains(focused)) {
      panels.focus({ preventScroll: true });
    }
  }
  panels.dataset.tab = current;
  panels.setAttribute("aria-labelledby", tabButton(current).id);
  if (current !== lastTab) {
    window.scrollTo(0, scrolled.get(current) ?? 0);
  }
  lastTab = current;
}

function moveByKey(event: KeyboardEvent): void {
  const tabs = parts.filter((part) => part !== "notes" || !wide.matches);
  const at = tabs.indexOf(currentTab());
  const places: Partial<Record<string, number>> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 };
  const place = places[event.key];
  const next = place === undefined ? undefined : tabs[(place + tabs.length) % tabs.length];
  if (next === undefined || event.altKey || event.metaKey) {
    return;
  }
  event.preventDefault();
  store.tab.set(next);
  tabButton(next).focus();
}

/** Goes to a place in the page without touching the address, whose fragment holds the student's link. */
function followLinkWithin(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a[href^='#']") : null;
  const place = document.getElementById(link?.getAttribute("href")?.slice(1) ?? "");
  if (place === null) {
    return;
  }
  event.preventDefault();
  const part = parts.find((name) => name === place.id);
  if (part !== undefined) {
    store.tab.set(part);
  }
  const goal = place === panels ? byId(currentTab(), HTMLElement) : place;
  if (!goal.hasAttribute("tabindex")) {
    goal.tabIndex = -1;
  }
  goal.focus();
}

export function startTabs(): void {
  panels.setAttribute("role", "tabpanel");
  for (const part of parts) {
    tabButton(part).addEventListener("click", () => {
      store.tab.set(part);
    });
  }
  byId("tabs", HTMLElement).addEventListener("keydown", moveByKey);
  document.addEventListener("click", followLinkWithin);
  notesSwitch?.addEventListener("click", () => {
    wantsNotesBeside = !wantsNotesBeside;
    notesSwitch.textContent = wantsNotesBeside ? "Hide notes" : "Show notes";
    notesSwitch.setAttribute("aria-expanded", String(wantsNotesBeside));
    arrange();
  });
  store.tab.listen(arrange);
  window.addEventListener("beforeprint", () => {
    isPrinting = true;
  });
  window.addEventListener("afterprint", () => {
    isPrinting = false;
  });
  wide.addEventListener("change", () => {
    if (!isPrinting) {
      arrange();
    }
  });
  arrange();
}
