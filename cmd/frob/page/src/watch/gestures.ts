// Taps, drags, pinches and the wheel on the map. The page can still be scrolled from there: one finger pans only
// once the map is zoomed in (see watch.css), and the wheel zooms only with Ctrl, or after a click on the map.

import type { Send } from "./methods";

interface Point {
  x: number;
  y: number;
}

/** A press that moves no further than this, in CSS pixels, is a tap. */
const tapSlack = 8;

/** Returns the middle of one or two pointers, and how far apart they are. */
function grip(pointers: Map<number, Point>): Point & { spread: number } {
  const [first = { x: 0, y: 0 }, second = first] = pointers.values();
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread: Math.hypot(first.x - second.x, first.y - second.y) };
}

export function startGestures(map: HTMLElement, send: Send): void {
  const pointers = new Map<number, Point>();
  let isTap = false;

  const placeOf = (event: MouseEvent): Point => {
    const box = map.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };

  map.addEventListener("pointerdown", (event) => {
    if (event.button === 0) {
      map.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, placeOf(event));
      isTap = pointers.size === 1;
    }
  });

  map.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = placeOf(event);
    if (from === undefined || (isTap && Math.hypot(to.x - from.x, to.y - from.y) <= tapSlack)) {
      return;
    }
    isTap = false;
    const before = grip(pointers);
    pointers.set(event.pointerId, to);
    const after = grip(pointers);
    send({ kind: "pan", x: before.x - after.x, y: before.y - after.y });
    if (before.spread > 0 && after.spread > 0) {
      send({ kind: "zoom", factor: after.spread / before.spread, x: after.x, y: after.y });
    }
  });

  map.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && isTap) {
      send({ kind: "pick", ...placeOf(event), reach: event.pointerType === "touch" ? 22 : 10 });
    }
  });

  map.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    isTap = false;
  });

  // Without this, a pinch that drifts up or down would become a scroll, and a quick drag a fling that swallows the next tap.
  const keepGesture = (event: TouchEvent) => {
    const isOurs = event.targetTouches.length > 1 || map.classList.contains("is-zoomed");
    if (isOurs && event.cancelable) {
      event.preventDefault();
    }
  };
  map.addEventListener("touchmove", keepGesture, { passive: false });

  const zoomByWheel = (event: WheelEvent) => {
    const wouldDoNothing = event.deltaY > 0 && !map.classList.contains("is-zoomed");
    if (!event.ctrlKey && (document.activeElement !== map || wouldDoNothing)) {
      return;
    }
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    const turn = Math.max(-30, Math.min(30, pixels));
    send({ kind: "zoom", factor: Math.exp(-turn / 120), ...placeOf(event) });
  };
  map.addEventListener("wheel", zoomByWheel, { passive: false });
}
