// What the page and a worker send each other.

/** The page's first message. */
export interface Start {
  kind: "start";
  module: WebAssembly.Module;
  version: string;
}

export interface Request {
  kind: "request";
  method: string;
  json: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export type ToWorker = Start | Request;

/** A worker answers its requests in order, each with a reply or a refusal. After a crash it answers none. */
export type FromWorker =
  | { kind: "ready" }
  | { kind: "reply"; json: string; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "refusal"; text: string }
  | { kind: "event"; name: string; json: string }
  | { kind: "crash"; text: string };
