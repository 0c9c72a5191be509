// A Remote drives the player in a worker. It has one request under way at a time, so frames never pile up,
// and the worker does nothing while it is not asked.

import { Engine, EngineGone, Refusal } from "../engine/engine";
import { store } from "../store";
import { getFrame, openRun, readSeed, type About, type Command, type Frame, type View } from "./methods";

/** A Viewer is what shows the run. */
export interface Viewer {
  /** Returns undefined while nothing can be seen. */
  view(): View | undefined;
  opening(): void;
  opened(about: About): void;
  show(frame: Frame, pixels: Uint8Array<ArrayBuffer>): void;
  /** The store's rules or seed cannot be run. Any earlier run goes on. */
  refused(reason: string, hasRun: boolean): void;
  /** The worker is gone. Another starts only at restart(), or for other rules or another seed. */
  halted(cause: unknown): void;
}

/** A worker that has not answered for so many milliseconds is replaced when there is something else to run. */
const patience = 3000;

export class Remote {
  /** The first engine starts at once, so that it is ready by the time that the rules are. */
  private engine = new Engine();
  private commands: Command[] = [];
  /** The seed of the worker's run, as the store knows it. It is undefined while the worker has no run. */
  private seed: string | undefined;
  private mustOpen = true;
  private wantsFrame = false;
  private isWorking = false;
  private seedsBeingRead = 0;
  private askedAt = 0;
  private animationFrame = 0;

  constructor(private readonly viewer: Viewer) {
    store.rules.listen(() => {
      this.restart();
    });
    store.seed.listen((seed) => {
      if (seed !== this.seed) {
        this.restart();
      }
    });
  }

  send(command: Command): void {
    if (this.seed === undefined) {
      return;
    }
    if (command.kind === "goTo") {
      this.commands = this.commands.filter((waiting) => waiting.kind !== "goTo");
    }
    this.commands.push(command);
    this.refresh();
  }

  /** Asks for a frame, since the view may have changed. */
  refresh(): void {
    this.wantsFrame = true;
    if (!this.isWorking) {
      void this.work();
    }
  }

  /** Runs the store's rules and seed. */
  restart(): void {
    if (this.isWorking && store.engineStart.value.outcome === "ready" && performance.now() - this.askedAt > patience) {
      this.engine.stop();
    }
    this.mustOpen = true;
    this.refresh();
  }

  /** Puts a typed seed in the store, or fails with a Refusal. Commands wait meanwhile, since they are meant for its run. */
  async useSeed(text: string): Promise<void> {
    this.seedsBeingRead++;
    try {
      const read = await this.liveEngine().call(readSeed, text);
      store.seed.set(read.value);
    } finally {
      this.seedsBeingRead--;
      this.refresh();
    }
  }

  private liveEngine(): Engine {
    if (this.engine.isGone) {
      this.engine = new Engine();
      this.seed = undefined;
      this.commands = [];
    }
    return this.engine;
  }

  private async work(): Promise<void> {
    this.isWorking = true;
    await Promise.resolve(); // rules and a seed that are set together make one run
    while (store.rules.value !== undefined && this.viewer.view() !== undefined) {
      this.askedAt = performance.now();
      try {
        if (this.mustOpen) {
          await this.open();
        } else if (this.wantsFrame && this.seed !== undefined && this.seedsBeingRead === 0) {
          await this.pull();
        } else {
          break;
        }
      } catch (error) {
        this.halt(error);
      }
    }
    this.isWorking = false;
  }

  private async open(): Promise<void> {
    const source = store.rules.value;
    const seed = store.seed.value;
    this.mustOpen = false;
    this.wantsFrame = true;
    if (source === undefined) {
      return;
    }
    this.viewer.opening();
    try {
      const paused = this.viewer.view()?.isStill ?? false;
      const about = await this.liveEngine().call(openRun, { source, seed, paused });
      this.seed = seed;
      this.viewer.opened(about.value);
    } catch (error) {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      this.viewer.refused(error.message, this.seed !== undefined);
    }
  }

  private async pull(): Promise<void> {
    const view = this.viewer.view();
    if (view === undefined) {
      return;
    }
    this.wantsFrame = false;
    const { value: frame, bytes } = await this.engine.call(getFrame, { commands: this.commands.splice(0), view });
    this.viewer.show(frame, bytes);
    const clock = frame.clock;
    if (clock !== undefined && !clock.isSearching && clock.seed !== this.seed && !this.mustOpen) {
      this.seed = clock.seed;
      store.seed.set(clock.seed);
    }
    if (frame.next === "now") {
      this.wantsFrame = true;
    } else if (frame.next === "soon") {
      this.refreshWithScreen();
    }
  }

  private refreshWithScreen(): void {
    cancelAnimationFrame(this.animationFrame);
    this.animationFrame = requestAnimationFrame(() => {
      this.refresh();
    });
  }

  private halt(cause: unknown): void {
    this.engine.stop();
    this.seed = undefined;
    if (!(cause instanceof EngineGone && cause.reason === "stopped")) {
      this.viewer.halted(cause);
    }
  }
}
