// Long work in workers of its own, with a progress bar and a Cancel button.

import { byId, setText } from "../dom";
import { Engine, EngineGone } from "../engine/engine";
import { announce } from "../shell/messages";

/** The workers of one attempt at a job. They all end together. */
export class Workers {
  private readonly engines: Engine[] = [];
  private hasEnded = false;

  start(): Engine {
    const engine = new Engine();
    this.engines.push(engine);
    if (this.hasEnded) {
      engine.stop();
    }
    return engine;
  }

  end(): void {
    this.hasEnded = true;
    for (const engine of this.engines.splice(0)) {
      engine.stop();
    }
  }
}

/** A job's elements have the ids NAME-start, -working, -bar, -status, -cancel and -outcome. */
export class Job {
  private readonly startButton: HTMLButtonElement;
  private readonly working: HTMLElement;
  private readonly bar: HTMLProgressElement;
  private readonly status: HTMLElement;
  private readonly cancelButton: HTMLButtonElement;
  private readonly outcome: HTMLElement;
  private workers: Workers | undefined;

  /** The noun names the work in messages, as in "The batch was cancelled". */
  constructor(
    name: string,
    private readonly noun: string,
  ) {
    this.startButton = byId(`${name}-start`, HTMLButtonElement);
    this.working = byId(`${name}-working`, HTMLElement);
    this.bar = byId(`${name}-bar`, HTMLProgressElement);
    this.status = byId(`${name}-status`, HTMLElement);
    this.cancelButton = byId(`${name}-cancel`, HTMLButtonElement);
    this.outcome = byId(`${name}-outcome`, HTMLElement);
    this.cancelButton.addEventListener("click", () => {
      this.cancel();
    });
  }

  /** Does some work, in place of any that is under way, and tells the student if it fails. */
  async run(work: (workers: Workers) => Promise<void>): Promise<void> {
    this.workers?.end();
    const workers = new Workers();
    this.workers = workers;
    this.tell("");
    this.show("Starting…");
    this.setWorking(true);
    try {
      await work(workers);
    } catch (error) {
      if (this.workers === workers) {
        this.tell(this.explain(error), "note alarm");
      }
    }
    workers.end();
    if (this.workers === workers) {
      this.workers = undefined;
      this.setWorking(false);
    }
  }

  /** Ends any work at once, and says so in place of what was last said. */
  cancel(reason = ""): void {
    this.tell(this.workers === undefined ? "" : `The ${this.noun} was cancelled${reason}.`);
    this.workers?.end();
    this.workers = undefined;
    this.setWorking(false);
  }

  /** Shows how far the work has come. Without a fraction, the bar only shows that it goes on. */
  show(words: string, fraction?: number): void {
    setText(this.status, words);
    if (fraction === undefined) {
      this.bar.removeAttribute("value");
    } else {
      this.bar.value = fraction;
    }
  }

  /** Shows and speaks how the work has ended. */
  tell(words: string, classes = "note"): void {
    this.outcome.textContent = words;
    this.outcome.className = classes;
    this.outcome.hidden = words === "";
    if (words !== "") {
      announce(words);
    }
  }

  /** The focus goes between Start and Cancel, since neither can hold it while it is out of use. */
  private setWorking(isWorking: boolean): void {
    const from = isWorking ? this.startButton : this.cancelButton;
    const to = isWorking ? this.cancelButton : this.startButton;
    const hadFocus = document.activeElement === from;
    this.startButton.disabled = isWorking;
    this.working.hidden = !isWorking;
    if (hadFocus) {
      to.focus({ preventScroll: true });
    }
  }

  private explain(error: unknown): string {
    const detail = error instanceof Error ? error.message : String(error);
    if (!(error instanceof EngineGone)) {
      return `The ${this.noun} could not be done: ${detail}.`;
    }
    if (error.reason === "blocked") {
      const advice = "Close some tabs and try again, or download this page and open the file itself.";
      return `The browser would not start a worker for the ${this.noun} (${detail}). ${advice} Your edits are safe.`;
    }
    const advice = "Close some tabs, or use fewer seeds or a smaller world, and try again.";
    return `A worker died during the ${this.noun}, most likely for lack of memory (${detail}). ${advice} Your edits are safe.`;
  }
}
