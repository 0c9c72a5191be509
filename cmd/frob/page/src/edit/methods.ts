// What the editor asks of Go. The same types are in browser/preset*.go.

import { Method } from "../engine/engine";
import type { Source } from "../lesson";

export interface Problem {
  /** It is 0 if the problem is in another file, or in no one place. */
  line: number;
  message: string;
  isWarning: boolean;
}

export interface Span {
  low: string;
  high: string;
  step: string;
}

export interface Setting {
  name: string;
  key: string;
  section: string;
  help: string;
  control: "whole" | "decimal" | "switch" | "menu" | "text" | "long";
  value: string;
  choices?: string[];
  slider?: Span;
  signed: boolean;
  leads: boolean;
}

export interface Verdict {
  source: Source;
  isValid: boolean;
  problems: Problem[];
  description: string;
  /** The files that a copy of the text must have beside it. */
  needs: Record<string, string>;
  /** It is empty if the text could not be read. */
  settings: Setting[];
  leftOut: number;
  /** An intervention that can be added to the text. It is empty if the text has a mistake. */
  example: string;
  groups?: string[];
}

export interface Choice {
  source: Source;
  world: string;
  description: string;
}

/** The bytes of the files go with it, one file after another. */
export interface OpenRequest {
  files: { name: string; size: number }[];
  current: Source;
}

export interface Link {
  source?: Source;
  seed?: string;
  seeds?: string;
}

export const checkPreset = new Method<Source, Verdict>("preset.check");
export const checkHasBegun = new Method<never, string>("preset.checking");
export const changeSetting = new Method<{ source: Source; name: string; value: string }, string>("preset.set");
export const listPresets = new Method<Record<string, never>, Choice[]>("preset.list");
export const spellOutPreset = new Method<Source, Source>("preset.spellOut");
export const openPreset = new Method<OpenRequest, { source: Source; warnings: string[] }>("preset.open");
export const readLink = new Method<string, Link>("link.read");
export const writeLink = new Method<{ source: Source; seed: string }, string>("link.write");
