// Shares the runs of a batch among workers, and has one of them merge what they made.

import type { Engine } from "../engine/engine";
import type { Source } from "../lesson";
import type { Workers } from "./job";
import { type BatchRequest, keepShard, mergeShards, type Plan, type Results, runShard, shardProgress } from "./methods";

/** A batch that is done. */
export interface Finished {
  source: Source;
  /** As they were typed. */
  seeds: string;
  results: Results;
  /** The output folder. */
  zip: Uint8Array<ArrayBuffer>;
  notes: string[];
  /** How a rule failed, in some of the runs in which one did. */
  failures: string[];
}

export class Runner {
  private nextShard = 0;
  /** By shard: its finished runs, with a fraction for the one under way. */
  private readonly progress: number[];
  private readonly zips: Uint8Array<ArrayBuffer>[] = [];
  private readonly failures: string[][] = [];

  constructor(
    private readonly request: BatchRequest,
    private readonly plan: Plan,
    private readonly show: (words: string, fraction?: number) => void,
  ) {
    this.progress = new Array<number>(plan.shards).fill(0);
  }

  /** Does the batch with the engine that has planned it, and as many more as the plan asks for. */
  async run(first: Engine, workers: Workers): Promise<Finished> {
    const others = Array.from({ length: this.plan.workers - 1 }, () => workers.start());
    this.showProgress();
    await Promise.all([
      this.takeShards(first),
      ...others.map(async (engine) => {
        await this.takeShards(engine);
        engine.stop(); // which frees its memory for the merge
      }),
    ]);
    this.show("Summing up…", 1);
    for (const zip of this.zips.splice(0)) {
      await first.call(keepShard, {}, zip);
    }
    const merged = await first.call(mergeShards, {});
    return {
      ...this.request,
      results: merged.value,
      zip: merged.bytes,
      notes: this.plan.notes ?? [],
      failures: this.failures.flat(),
    };
  }

  private async takeShards(engine: Engine): Promise<void> {
    while (this.nextShard < this.plan.shards) {
      const index = this.nextShard;
      this.nextShard++;
      engine.on(shardProgress, ({ done, part }) => {
        this.progress[index] = done + Math.min(part, 0.99);
        this.showProgress();
      });
      const shard = await engine.call(runShard, { ...this.request, index, count: this.plan.shards });
      this.zips.push(shard.bytes);
      this.failures[index] = shard.value.failures ?? [];
      this.progress[index] = Math.ceil((this.plan.runs - index) / this.plan.shards);
      this.showProgress();
    }
  }

  private showProgress(): void {
    const { runs, workers } = this.plan;
    const done = this.progress.reduce((sum, shard) => sum + Math.floor(shard), 0);
    const begun = this.progress.reduce((sum, shard) => sum + shard, 0);
    const cores = workers === 1 ? "1 core" : `${workers} cores`;
    this.show(`${done} of ${runs} done, on ${cores}`, begun / runs);
  }
}
