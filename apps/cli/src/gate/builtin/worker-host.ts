import type { Facts } from "../../../../../checks/kit/index.js";
import { GitError } from "../../git/run.js";
import { now } from "../../system/clock.js";
import type { Env } from "../../system/env.js";
import { errorText } from "../../system/files.js";
import { onAbort } from "../../system/interrupt.js";
import { type Attempt, type Ending, endedAs, toWire } from "../results.js";
import type { Grant, Ports } from "./context.js";
import { startWorker, type WorkerProcess } from "./worker-process.js";
import type { Answer, Call, Conclusion, FromWorker } from "./worker-protocol.js";

interface Assignment {
  check: string;
  /** The name of the definition that does the work. */
  definedAs: string;
  facts: Facts;
  grant: Grant;
  seesPush: boolean;
  ports: Ports;
  timeoutMs: number;
  signal: AbortSignal;
}

interface Job extends Assignment {
  /** Given when the worker takes it on. A job that must start again gets a new one. */
  id?: number;
  unanswered: number;
  held: Answer[];
  spentMs: number;
  clock?: { since: number; timer: NodeJS.Timeout };
  settle(attempt: Attempt): void;
}

interface Worker {
  process: WorkerProcess;
  ready: boolean;
  facts?: Facts;
}

/** The ports whose answers may take as long as the network does. */
const SLOW_PORTS: readonly string[] = ["forge", "body", "pullRequest"];

/**
 * Runs built-in checks in one worker process. Only one check has the turn at any moment, so a worker that
 * hangs or dies has exactly one check to blame. A check gives up its turn while it waits for the forge,
 * and its clock stands still while it waits for the turn.
 *
 * Taking turns costs a wait for each question, which is most of a replay's time. So with `together` all checks
 * go at once until the worker hangs or dies. Those that were under way then start again, in turns.
 */
export class WorkerHost {
  readonly #env: Env;
  readonly #jobs = new Set<Job>();
  readonly #wantingTurn = new Set<Job>();
  #turn: Job | undefined;
  #worker: Worker | undefined;
  #nextId = 0;
  readonly #mayCrowd: boolean;
  #crowded = false;

  constructor(env: Env, { together = false } = {}) {
    this.#env = env;
    this.#mayCrowd = together;
  }

  /** Starts the worker ahead of its first check, since Node takes a while to come up. */
  warm(): void {
    this.#worker ??= {
      ready: false,
      process: startWorker(
        this.#env,
        {
          message: (message) => this.#receive(message),
          lost: (ending) => this.#lose(ending),
        },
        this.#mayCrowd,
      ),
    };
  }

  run(assignment: Assignment): Promise<Attempt> {
    let stopListening = (): void => {};
    return new Promise<Attempt>((settle) => {
      const job: Job = { ...assignment, unanswered: 0, held: [], spentMs: 0, settle };
      if (this.#jobs.size === 0) this.#crowded = this.#mayCrowd;
      this.#jobs.add(job);
      this.#wantingTurn.add(job);
      stopListening = onAbort(job.signal, () => this.#stop(job, { kind: "cancelled" }));
      this.#advance();
    }).finally(() => stopListening());
  }

  close(): void {
    // One that is still coming up was never needed, and must not outlive the run.
    this.#worker?.process[this.#worker.ready ? "release" : "kill"]();
    this.#worker = undefined;
  }

  #advance(): void {
    for (const job of this.#wantingTurn) {
      if (this.#turn !== undefined) return;
      if (job.signal.aborted) continue;
      this.warm();
      if (!this.#worker?.ready) return;
      this.#start(job, this.#worker);
    }
  }

  #start(job: Job, worker: Worker): void {
    this.#wantingTurn.delete(job);
    if (!this.#crowded) this.#turn = job;
    const expire = (): void => (this.#crowded ? this.#takeTurns() : this.#stop(job, { kind: "timeout" }));
    const timer = setTimeout(expire, job.timeoutMs - job.spentMs);
    job.clock = { since: now(), timer };
    if (job.id !== undefined) {
      worker.process.send({ type: "answers", answers: job.held.splice(0) });
      return;
    }
    if (worker.facts !== job.facts) worker.process.send({ type: "facts", facts: job.facts });
    worker.facts = job.facts;
    job.id = this.#nextId++;
    worker.process.send({
      type: "run",
      job: job.id,
      definedAs: job.definedAs,
      grant: job.grant,
      seesPush: job.seesPush,
    });
  }

  #receive(message: FromWorker): void {
    if (message.type === "ready") {
      if (this.#worker) this.#worker.ready = true;
    } else {
      const job = [...this.#jobs].find(({ id }) => id === message.job);
      if (job === undefined) return;
      if (message.type === "done") this.#finish(job, conclude(job.check, message.conclusion));
      else void this.#answer(job, message.calls);
    }
    this.#advance();
  }

  async #answer(job: Job, calls: Call[]): Promise<void> {
    const { id } = job;
    job.unanswered++;
    if (this.#turn === job && calls.some(({ port }) => SLOW_PORTS.includes(port))) this.#turn = undefined;
    const answers = await Promise.all(calls.map((call) => answerCall(job.ports, call)));
    if (job.id !== id || !this.#jobs.has(job)) return;
    job.unanswered--;
    if (this.#turn === job || this.#crowded) {
      this.#worker?.process.send({ type: "answers", answers });
      return;
    }
    job.held = job.held.concat(answers);
    if (job.unanswered > 0) return;
    pauseClock(job);
    this.#wantingTurn.add(job);
    this.#advance();
  }

  #finish(job: Job, attempt: Attempt): void {
    pauseClock(job);
    this.#jobs.delete(job);
    this.#wantingTurn.delete(job);
    if (this.#turn === job) this.#turn = undefined;
    job.settle({ ...attempt, durationMs: job.spentMs });
  }

  /** A check that has the turn may be in a call that never returns, and only a kill ends that. */
  #stop(job: Job, ending: Ending): void {
    const hadTurn = this.#turn === job || (this.#crowded && job.id !== undefined);
    this.#finish(job, endedAs(ending));
    if (hadTurn) this.#replaceWorker();
    this.#advance();
  }

  /** Nobody can be blamed yet, and the time that each has spent was not all its own. */
  #takeTurns(): void {
    this.#crowded = false;
    this.#replaceWorker();
    for (const job of this.#jobs) job.spentMs = 0;
    this.#advance();
  }

  #lose(ending: Ending): void {
    if (this.#crowded && this.#worker?.ready) {
      this.#takeTurns();
      return;
    }
    // A worker that never came up will not come up for the next check either.
    const blamed = this.#worker?.ready ? (this.#turn ? [this.#turn] : []) : [...this.#jobs];
    for (const job of blamed) this.#finish(job, endedAs(ending));
    this.#replaceWorker();
    this.#advance();
  }

  /** The checks that were waiting in the old worker start again. What they fetched is remembered. */
  #replaceWorker(): void {
    this.#worker?.process.kill();
    this.#worker = undefined;
    for (const job of this.#jobs) {
      pauseClock(job);
      Object.assign(job, { id: undefined, unanswered: 0, held: [] });
      this.#wantingTurn.add(job);
    }
  }
}

function pauseClock(job: Job): void {
  if (job.clock === undefined) return;
  clearTimeout(job.clock.timer);
  job.spentMs += now() - job.clock.since;
  job.clock = undefined;
}

async function answerCall(ports: Ports, { id, port, args }: Call): Promise<Answer> {
  try {
    // JSON turns an argument that was left out into null.
    const value: unknown = await Reflect.apply(
      ports[port],
      ports,
      args.map((arg) => arg ?? undefined),
    );
    return Buffer.isBuffer(value) ? { id, base64: value.toString("base64") } : { id, value };
  } catch (error) {
    if (error instanceof GitError) return { id, problem: error.problem };
    return {
      id,
      problem: { code: "check-crashed", message: errorText(error), hint: "Put that right, and try again." },
    };
  }
}

function conclude(check: string, conclusion: Conclusion): Attempt {
  if ("problem" in conclusion) return endedAs({ kind: "cannot-judge", problem: conclusion.problem });
  if ("crash" in conclusion) return { ...endedAs({ kind: "exited", code: 70 }), output: conclusion.crash };
  const findings = conclusion.findings.map((finding) => toWire(check, finding));
  const code = findings.some(({ severity }) => severity === "error") ? 1 : 0;
  return { ...endedAs({ kind: "exited", code }), findings };
}
