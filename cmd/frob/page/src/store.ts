// What the parts of the page share. They listen here, and never call each other.

import { lesson, type Source } from "./lesson";

/** A value that tells its listeners each time it is set. */
export class Signal<Value> {
  private readonly listeners: ((value: Value) => void)[] = [];

  constructor(private current: Value) {}

  get value(): Value {
    return this.current;
  }

  set(value: Value): void {
    this.current = value;
    for (const listener of this.listeners) {
      listener(value);
    }
  }

  listen(listener: (value: Value) => void): void {
    this.listeners.push(listener);
  }
}

export type Tab = "notes" | "watch" | "rules" | "batch";

interface EngineStart {
  outcome: "waiting" | "ready" | "blocked" | "damaged";
  /** What the browser said. */
  detail: string;
}

export const store = {
  /** The preset as the student has it, which may have mistakes. */
  draft: new Signal<Source>(lesson.preset),

  /** The last draft that was valid. It is what runs. It is undefined until any link or stored edit has been read. */
  rules: new Signal<Source | undefined>(undefined),

  /** The seed that is watched. It is text, since a seed may be too large for a JavaScript number. */
  seed: new Signal("1"),

  /** The seeds of a batch that a link asks for, such as "1:25". It is set after the rules. */
  askedSeeds: new Signal<string | undefined>(undefined),

  /** The part that is shown where there is no room for all. Any part may set it. */
  tab: new Signal<Tab>("watch"),

  /** The theme that is on show. The shell sets it. */
  theme: new Signal<"light" | "dark">("light"),

  /** How the start of the latest engine went. */
  engineStart: new Signal<EngineStart>({ outcome: "waiting", detail: "" }),
};
