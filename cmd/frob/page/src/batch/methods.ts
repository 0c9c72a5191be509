// What cmd/frob/internal/browser/batch*.go takes and gives. The fields are explained there.

import { Method } from "../engine/engine";
import type { Source } from "../lesson";

export interface BatchRequest {
  source: Source;
  seeds: string;
}

export interface Plan {
  badSeeds: string;
  runs: number;
  workers: number;
  shards: number;
  notes?: string[];
}

export interface Answer {
  label: string;
  question: string;
  text: string;
  notes?: string[];
}

export interface Row {
  seed: string;
  fate: string;
  survived: boolean;
  days: number;
  values?: string[];
}

export interface Survival {
  days: number[];
  shares: number[];
  lastDay: number;
}

export interface Spread {
  title: string;
  values: number[];
  mean: number;
  labels: [least: string, mean: string, greatest: string];
}

export interface Results {
  scope: string;
  failed: number;
  answers: Answer[];
  survival?: Survival;
  spread?: Spread;
  measures?: string[];
  rows: Row[];
  csv: string;
}

type Nothing = Record<string, never>;

export const planBatch = new Method<BatchRequest & { cores: number }, Plan>("batch.plan");
export const runShard = new Method<BatchRequest & { index: number; count: number }, { failures?: string[] }>("batch.shard");
export const keepShard = new Method<Nothing, Nothing>("batch.keep");
export const mergeShards = new Method<Nothing, Results>("batch.merge");
export const writeReport = new Method<{ author: string; discussion: string }, { warnings?: string[] }>("batch.report");

export const shardProgress = new Method<never, { done: number; part: number }>("batch.progress");
export const replayProgress = new Method<never, { seed: string; day: number; lastDay: number }>("batch.replay");
