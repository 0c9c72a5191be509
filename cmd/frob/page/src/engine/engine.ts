// An Engine is one worker that runs frob's Go code.

import { textOf, whenParsed } from "../dom";
import { lesson } from "../lesson";
import { store } from "../store";
import type { FromWorker, ToWorker } from "./messages";
import { DamagedModule, loadModule } from "./module";

/** Names a method of cmd/frob/internal/browser, with the types of what it takes and gives. */
export class Method<Request, Reply> {
  /** This is never set. It only ties the types to the name. */
  declare readonly types?: (request: Request) => Reply;

  constructor(readonly name: string) {}
}

export interface Answer<Reply> {
  value: Reply;
  bytes: Uint8Array<ArrayBuffer>;
}

/** Go has refused a request, in words that are meant for the student. The engine can go on. */
export class Refusal extends Error {}

/** The engine is gone: it was stopped on purpose, it never started, or it crashed, as for lack of memory. */
export class EngineGone extends Error {
  constructor(
    readonly reason: "stopped" | "blocked" | "crashed",
    detail: string,
  ) {
    super(detail);
  }
}

interface Pending {
  resolve: (reply: { json: string; bytes: Uint8Array<ArrayBuffer> }) => void;
  reject: (error: Error) => void;
}

let shared: Promise<{ module: WebAssembly.Module; script: string }> | undefined;

/** Compiles the module once, for all the engines. */
function program() {
  shared ??= whenParsed.then(loadModule).then((module) => {
    const script = URL.createObjectURL(new Blob([textOf("worker-script")], { type: "text/javascript" }));
    return { module, script };
  });
  return shared;
}

export class Engine {
  private readonly pending: Pending[] = [];
  private readonly unsent: ToWorker[] = [];
  private readonly listeners = new Map<string, (json: string) => void>();
  private worker: Worker | undefined;
  private isReady = false;
  private gone: EngineGone | undefined;

  constructor() {
    this.start().catch((error: unknown) => {
      if (error instanceof DamagedModule) {
        store.engineStart.set({ outcome: "damaged", detail: "" });
      }
      this.end(new EngineGone("blocked", error instanceof Error ? error.message : String(error)));
    });
  }

  get isGone(): boolean {
    return this.gone !== undefined;
  }

  /** Asks Go something. Requests are answered in order. It fails with a Refusal or an EngineGone. */
  async call<Request, Reply>(method: Method<Request, Reply>, request: Request, bytes = new Uint8Array(0)): Promise<Answer<Reply>> {
    if (this.gone !== undefined) {
      throw this.gone;
    }
    const reply = await new Promise<Parameters<Pending["resolve"]>[0]>((resolve, reject) => {
      this.pending.push({ resolve, reject });
      this.send({ kind: "request", method: method.name, json: JSON.stringify(request), bytes });
    });
    return { value: JSON.parse(reply.json) as Reply, bytes: reply.bytes };
  }

  /** Sets who hears of the events that Go sends under a name. */
  on<Value>(event: Method<never, Value>, listener: (value: Value) => void): void {
    this.listeners.set(event.name, (json) => {
      listener(JSON.parse(json) as Value);
    });
  }

  /** Ends the worker at once, whatever it is doing. */
  stop(): void {
    this.end(new EngineGone("stopped", "the work was cancelled"));
  }

  private async start(): Promise<void> {
    const { module, script } = await program();
    if (this.gone !== undefined) {
      return;
    }
    this.worker = new Worker(script);
    this.worker.addEventListener("message", (event: MessageEvent<FromWorker>) => {
      this.receive(event.data);
    });
    this.worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.fail(event.message || "the browser did not start a worker");
    });
    this.send({ kind: "start", module, version: lesson.version });
    for (const message of this.unsent.splice(0)) {
      this.send(message);
    }
  }

  private send(message: ToWorker): void {
    if (this.worker === undefined) {
      this.unsent.push(message);
    } else {
      this.worker.postMessage(message);
    }
  }

  private receive(message: FromWorker): void {
    switch (message.kind) {
      case "ready":
        this.isReady = true;
        store.engineStart.set({ outcome: "ready", detail: "" });
        break;
      case "reply":
        this.pending.shift()?.resolve(message);
        break;
      case "refusal":
        this.pending.shift()?.reject(new Refusal(message.text));
        break;
      case "event":
        this.listeners.get(message.name)?.(message.json);
        break;
      case "crash":
        this.fail(message.text);
        break;
    }
  }

  private fail(detail: string): void {
    this.end(new EngineGone(this.isReady ? "crashed" : "blocked", detail));
  }

  private end(cause: EngineGone): void {
    if (this.gone === undefined && cause.reason === "blocked") {
      store.engineStart.set({ outcome: "blocked", detail: cause.message });
    }
    this.gone ??= cause;
    this.worker?.terminate();
    this.listeners.clear();
    for (const request of this.pending.splice(0)) {
      request.reject(this.gone);
    }
  }
}
