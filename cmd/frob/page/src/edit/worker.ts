// The editor's engine. A check that turns out to be slow keeps that engine to itself, so that it
// can be stopped, and all else goes on with a new one.

import { Engine, EngineGone, type Method } from "../engine/engine";
import type { Source } from "../lesson";
import { checkHasBegun, checkPreset, type Verdict } from "./methods";

const millisecondsUntilSlow = 1500;

let shared: Engine | undefined;
let slow: Engine | undefined;

/** Settles when no check is in the way of a new request. */
let turn = Promise.resolve();

function engine(): Engine {
  if (shared === undefined || shared.isGone) {
    shared = new Engine();
  }
  return shared;
}

export async function ask<Request, Reply>(
  method: Method<Request, Reply>,
  request: Request,
  bytes?: Uint8Array<ArrayBuffer>,
): Promise<Reply> {
  await turn;
  const answer = await engine().call(method, request, bytes);
  return answer.value;
}

/** Checks a preset. Only one check may be under way at a time. */
export async function check(source: Source, onSlow: () => void): Promise<Verdict> {
  const own = engine();
  let timer: number | undefined;
  let giveWay: (() => void) | undefined;
  turn = new Promise((resolve) => {
    giveWay = resolve;
  });
  own.on(checkHasBegun, () => {
    timer = window.setTimeout(() => {
      slow = own;
      shared = undefined;
      giveWay?.();
      onSlow();
    }, millisecondsUntilSlow);
  });
  try {
    const answer = await own.call(checkPreset, source);
    return answer.value;
  } finally {
    window.clearTimeout(timer);
    giveWay?.();
    if (shared === undefined) {
      shared = slow; // nothing has needed another engine meanwhile
      slow = undefined;
    }
    stopSlowCheck();
  }
}

/** Ends the check that is under way, if it is slow. Any other will be over in a moment. */
export function stopSlowCheck(): void {
  slow?.stop();
  slow = undefined;
}

/** Words a failure as the end of a sentence. */
export function reasonOf(error: unknown): string {
  if (error instanceof EngineGone && error.reason === "crashed") {
    return "it needs more memory than this device gives; make the world or the preset smaller.";
  }
  if (error instanceof EngineGone && error.reason === "blocked") {
    return "the browser did not start a worker; close some tabs, and try again.";
  }
  const message = error instanceof Error ? error.message : String(error);
  return /[.?]$/.test(message) ? message : `${message}.`;
}
