// What the Watch part asks of Go. The types are those of cmd/frob/internal/browser/watch*.go.

import { Method } from "../engine/engine";
import type { Source } from "../lesson";

export interface Fact {
  name: string;
  value: string;
}

export interface About {
  world: string;
  presetName: string;
  preset: string;
  terms?: Fact[];
  interventions?: Fact[];
  speeds: string[];
  caution: string;
}

/** Places and distances are in CSS pixels. An id is text, since it may be too large for a number, and "0" is nothing. */
export type Command =
  | { kind: "toggle" | "step" | "stepBack" | "again" | "next" | "search" | "fit" | "nextCreature" | "previousCreature" }
  | { kind: "goTo" | "visit"; day: number }
  | { kind: "scrub"; on: boolean }
  | { kind: "speed" | "colour"; name: string }
  | { kind: "layer"; name: string; on: boolean }
  | { kind: "zoom"; factor: number; x: number; y: number }
  | { kind: "pan"; x: number; y: number }
  | { kind: "pick"; x: number; y: number; reach: number }
  | { kind: "select"; id: string };

export type Send = (command: Command) => void;

export interface View {
  width: number;
  mostHeight: number;
  density: number;
  isLight: boolean;
  isStill: boolean;
  allCharts: boolean;
  numbers: boolean;
}

export interface Picture {
  width: number;
  height: number;
  tall: number;
  isZoomed: boolean;
}

export interface Clock {
  seed: string;
  day: number;
  heading: number;
  timelineEnd: number;
  progress: string;
  speed: string;
  isPlaying: boolean;
  isSearching: boolean;
}

export interface Swatch {
  shape: string;
  colour: string;
  size: number;
}

export interface Key {
  caption: string;
  swatches: Swatch[];
}

export interface Layer {
  name: string;
  colour: string;
  on: boolean;
}

export interface Ramp {
  low: string;
  high: string;
  colours: string[];
}

export interface Legend {
  groups?: Key[];
  layers?: Layer[];
  colours: string[];
  colour: string;
  help: string;
  levels?: Key[];
  ramp?: Ramp;
}

export interface Cell {
  text: string;
  heat: number;
  isMarked: boolean;
}

export interface Table {
  title: string;
  columns: string[];
  rows?: Cell[][];
}

export interface Words {
  text: string;
  id?: string;
  day: number;
}

export interface Inspection {
  id: string;
  title: string;
  place: string;
  story?: Words[][];
  fields?: Fact[];
  tables?: Table[];
  program?: [before: string, next: string, after: string];
}

export interface Line {
  label: string;
  colour: string;
  isRight: boolean;
}

export interface Run {
  label: string;
  days: number[];
  values: (number | null)[][];
  today: string[];
}

export interface Chart {
  title: string;
  axis: string;
  lines: Line[];
  runs: Run[];
}

export interface Charts {
  shown?: Chart[];
  count: number;
  today: number;
  lastDay: number;
  marks?: { name: string; day: number; lasts: number }[];
}

export interface Ending {
  title: string;
  paragraphs?: string[];
  survived: boolean;
  decline?: number;
  canSearch: boolean;
  suggested: string;
  row: string;
}

export interface Notice {
  text: string;
  isWarning: boolean;
  serial: number;
}

export interface Panels {
  legend: Legend;
  inspection?: Inspection;
  charts: Charts;
  living: string;
  numbers?: Fact[];
  tables?: Table[];
  ending?: Ending;
  notice: Notice;
}

export interface Frame {
  next: "now" | "soon" | "later";
  clock?: Clock;
  picture?: Picture;
  panels?: Panels;
}

export const openRun = new Method<{ source: Source; seed: string; paused: boolean }, About>("watch.open");
export const readSeed = new Method<string, string>("watch.seed");
export const getFrame = new Method<{ commands: Command[]; view: View }, Frame>("watch.frame");
