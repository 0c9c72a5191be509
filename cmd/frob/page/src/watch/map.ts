// The map: it shows the painter's pixels, and turns buttons and keys into commands.

import { byId, onClick } from "../dom";
import { startGestures } from "./gestures";
import type { Command, Picture, Send } from "./methods";

const box = byId("watch-map", HTMLElement);
const canvas = byId("watch-canvas", HTMLCanvasElement);
const panButtons = byId("watch-pan", HTMLElement);
const zoomStep = 1.6;

function zoom(factor: number): Command {
  return { kind: "zoom", factor, x: box.clientWidth / 2, y: box.clientHeight / 2 };
}

function pan(right: number, down: number): Command {
  const distance = Math.min(box.clientWidth, box.clientHeight) / 3;
  return { kind: "pan", x: right * distance, y: down * distance };
}

const moves = {
  "zoom-in": () => zoom(zoomStep),
  "zoom-out": () => zoom(1 / zoomStep),
  fit: (): Command => ({ kind: "fit" }),
  left: () => pan(-1, 0),
  right: () => pan(1, 0),
  up: () => pan(0, -1),
  down: () => pan(0, 1),
};

const keys: Partial<Record<string, () => Command>> = {
  "+": moves["zoom-in"],
  "=": moves["zoom-in"],
  "-": moves["zoom-out"],
  "0": moves.fit,
  ArrowLeft: moves.left,
  ArrowRight: moves.right,
  ArrowUp: moves.up,
  ArrowDown: moves.down,
  " ": () => ({ kind: "toggle" }),
  ".": () => ({ kind: "step" }),
  ",": () => ({ kind: "stepBack" }),
  Enter: () => ({ kind: "nextCreature" }),
  Escape: () => ({ kind: "select", id: "0" }),
};

export function startMap(send: Send): void {
  for (const [name, move] of Object.entries(moves)) {
    onClick(`watch-${name}`, () => {
      send(move());
    });
  }
  box.addEventListener("keydown", (event) => {
    const command = keys[event.key]?.();
    const scrollsPage = command?.kind === "pan" && !box.classList.contains("is-zoomed");
    if (command !== undefined && !scrollsPage && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      send(command);
    }
  });
  startGestures(box, send);
}

export function mapWidth(): number {
  return box.clientWidth;
}

export function showPicture(picture: Picture, pixels: Uint8Array<ArrayBuffer>): void {
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    canvas.width = picture.width;
    canvas.height = picture.height;
  }
  canvas.style.height = `${String(picture.tall)}px`;
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), picture.width, picture.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  box.classList.toggle("is-zoomed", picture.isZoomed);
  if (!picture.isZoomed && panButtons.contains(document.activeElement)) {
    box.focus({ preventScroll: true });
  }
  panButtons.hidden = !picture.isZoomed;
}
