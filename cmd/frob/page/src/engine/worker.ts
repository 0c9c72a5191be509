// The script of a worker. It runs frob's Go code, and hands it one request at a time.

import { installFiles } from "./files";
import type { FromWorker, Request, Start, ToWorker } from "./messages";

/** Go's own wasm_exec.js, which stands before this script, defines this class. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

type Handler = (method: string, json: string, bytes: Uint8Array) => void;

const waiting: Request[] = [];
let handler: Handler | undefined;
let isBusy = false;

/** The start of what Go has printed, which it does only when it crashes. */
let printed = "";

function send(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function startNext(): void {
  if (handler === undefined || isBusy) {
    return;
  }
  const request = waiting.shift();
  if (request !== undefined) {
    isBusy = true;
    handler(request.method, request.json, request.bytes);
  }
}

/** Go is still on the stack when it calls this, so the next request waits until Go has returned. */
function becomeIdle(): void {
  isBusy = false;
  queueMicrotask(startNext);
}

/** Returns what cmd/frob/wasm/main.go calls. */
function hostFor(version: string) {
  return {
    version,
    ready(given: Handler): void {
      handler = given;
      send({ kind: "ready" });
      becomeIdle();
    },
    reply(json: string, bytes: Uint8Array<ArrayBuffer>): void {
      send({ kind: "reply", json, bytes }, [bytes.buffer]);
      becomeIdle();
    },
    refuse(text: string): void {
      send({ kind: "refusal", text });
      becomeIdle();
    },
    tell(name: string, json: string): void {
      send({ kind: "event", name, json });
    },
  };
}

function crash(cause: unknown): void {
  const firstLines = printed.trim().split("\n").slice(0, 2).join("; ");
  send({ kind: "crash", text: firstLines || String(cause) });
}

async function run(start: Start): Promise<void> {
  installFiles((text) => {
    printed = (printed + text).slice(0, 1000);
  });
  Object.assign(globalThis, { frobHost: hostFor(start.version) });
  const go = new Go();
  Object.assign(go, { exit: () => undefined }); // the end is reported below, and not on the console
  const instance = await WebAssembly.instantiate(start.module, go.importObject);
  await go.run(instance);
  crash("frob has stopped");
}

addEventListener("message", (event: MessageEvent<ToWorker>) => {
  if (event.data.kind === "start") {
    run(event.data).catch(crash);
    return;
  }
  waiting.push(event.data);
  startNext();
});

addEventListener("messageerror", () => {
  crash("the browser would not pass the program to a worker");
});
