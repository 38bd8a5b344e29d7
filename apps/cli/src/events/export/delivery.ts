// Sends events in batches, and halves a refused batch until the events at fault stand alone.
import { counted, type Problem } from "../../../../../checks/kit/index.js";
import type { Entry } from "../reader.js";
import { GO_ON, post, statusText } from "./post.js";
import { headline, recordText, requestText } from "./records.js";
import type { Sent } from "./sent.js";
import type { Collector } from "./settings.js";

export interface Refusal {
  uid: string;
  time: string;
  event: string;
  status: number;
  message: string;
}

interface Queued {
  uid: string;
  record: string;
  time: string;
  event: string;
}

const BATCH_RECORDS = 500;
/** A proxy's usual limit on a body is 1 MiB. */
const BATCH_BYTES = 900_000;
/** So many in a row are the collector's fault, not the events'. */
const MOST_REFUSALS_IN_A_ROW = 20;
const MOST_LISTED = 20;

export class Delivery {
  sent = 0;
  rejected = 0;
  refused = 0;
  /** The first few. */
  readonly refusals: Refusal[] = [];
  /** What the collector said as it took a batch. */
  readonly remarks = new Set<string>();
  /** Why nothing more is sent. */
  stop?: Problem;
  private queue: Queued[] = [];
  private bytes = 0;
  private inARow = 0;

  constructor(
    private readonly collector: Collector,
    private readonly record: Sent,
    private readonly postponed: Set<string>,
    private readonly signal: AbortSignal,
  ) {}

  async add(entry: Entry, uid: string): Promise<void> {
    if (this.stop) return;
    const record = recordText(entry, uid);
    const bytes = Buffer.byteLength(record) + 1;
    if (this.queue.length === BATCH_RECORDS || this.bytes + bytes > BATCH_BYTES) await this.flush();
    this.queue.push({ uid, record, time: entry.event.meta.ts, event: headline(entry.event) });
    this.bytes += bytes;
  }

  async flush(): Promise<void> {
    const batch = this.queue;
    [this.queue, this.bytes] = [[], 0];
    await this.deliver(batch);
  }

  private async deliver(batch: Queued[]): Promise<void> {
    const [first] = batch;
    if (first === undefined || this.stop) return;
    const records = batch.map(({ record }) => record);
    const uids = batch.map(({ uid }) => uid);
    const answer = await post(this.collector, requestText(records, this.collector.resource), this.signal);
    if (answer.kind === "stopped") this.stop = answer.problem;
    else if (answer.kind === "taken") {
      this.record.add(uids);
      for (const uid of uids) this.postponed.delete(uid);
      this.sent += batch.length;
      this.rejected += Math.min(answer.rejected, batch.length);
      if (answer.said !== "" && this.remarks.size < MOST_LISTED) this.remarks.add(answer.said);
      this.inARow = 0;
    } else if (answer.status === 500 && !this.postponed.has(first.uid)) {
      // A 500 is not to be retried, and seldom an event's fault. The batch is searched only if it fails again.
      for (const uid of uids) this.postponed.add(uid);
      this.giveUp(`answered ${statusText(answer)}`);
    } else if (batch.length > 1) {
      await this.deliver(batch.slice(0, batch.length >> 1));
      await this.deliver(batch.slice(batch.length >> 1));
    } else {
      const { uid, time, event } = first;
      this.postponed.add(uid);
      if (++this.refused <= MOST_LISTED)
        this.refusals.push({ uid, time, event, status: answer.status, message: answer.said });
      if (++this.inARow === MOST_REFUSALS_IN_A_ROW)
        this.giveUp(`refused ${counted(this.inARow, "event")} in a row, the last with ${statusText(answer)}`);
    }
  }

  private giveUp(what: string): void {
    const hint = `See the collector's log; if it takes no old events, leave them out with --since. ${GO_ON}`;
    this.stop = { code: "otlp-refused", message: `${this.collector.url.origin} ${what}.`, hint };
  }
}
