import type { ForbidOptions } from "../../../../../checks/core/forbid.js";
import { type Change, failure, ok } from "../../../../../checks/kit/index.js";
import { GIT_HOOKS } from "../../policy/stages.js";
import type { ResolvedCheck } from "../../policy/types.js";
import { digest } from "../../system/digest.js";
import { once } from "../../system/once.js";
import { ownBuild } from "../../system/self.js";
import { openSlot, type Slot } from "../cache/slot.js";
import { cacheInUse, openShelf, type Shelf } from "../cache/store.js";
import { builtinEnv, declares } from "../command/env.js";
import { changesFor, type PlannedCheck, wantsAllFiles } from "../plan/check.js";
import type { Prepared } from "../plan/prepare.js";
import type { GateRequest } from "../request.js";
import { type Attempt, endedAs, passes } from "../results.js";
import type { Grant, Ports } from "./context.js";
import { askBriefly } from "./impatience.js";
import { openPorts } from "./ports.js";
import type { WorkerHost } from "./worker-host.js";

/** This shelf is read at every commit, so it is kept short. */
const SHELF_BYTES = 128 * 1024;

function shelfOf(request: GateRequest): Shelf | undefined {
  if (request.replay) return request.replay.shelf;
  const cache = cacheInUse(request);
  return cache === undefined ? undefined : openShelf(cache, "built-in", SHELF_BYTES);
}

/** A mark, among the passes, that no built-in check needs to run again on this tree at this stage. */
function visitKey(tree: string, stage: string): string {
  return `${stage.replaceAll("-", "_")}_${tree}`;
}

/** A guess that is made before the plan is, so that the worker can start while git is still at work. */
export function needsWorker(checks: readonly ResolvedCheck[], tree: string, request: GateRequest): boolean {
  const inStage = ({ stages }: ResolvedCheck): boolean =>
    !GIT_HOOKS.includes(request.stage) || stages.includes(request.stage);
  if (!checks.some((check) => check.work.kind === "builtin" && inStage(check))) return false;
  return shelfOf(request)?.recall([visitKey(tree, request.stage)])[0] === undefined;
}

interface Builtins {
  attempt(planned: PlannedCheck, signal: AbortSignal): Promise<Attempt>;
  /** Stores the passes so far. */
  save(): void;
}

/** Runs the checks that need no program of their own. A pass that read no message and no forge is remembered. */
export function builtinsFor(
  run: Prepared,
  host: WorkerHost,
  note: (text: string) => void,
  messages: Ports["messages"],
): Builtins {
  const { request, tree, facts, pullRequest } = run;
  const cache = cacheInUse(request);
  let sawAll = true;
  const ports = openPorts({
    repo: request.repo,
    tree,
    facts,
    forge: request.forge,
    body: pullRequest.body,
    pullRequest: pullRequest.details,
    cache,
    replay: request.replay,
    note(text) {
      sawAll = false;
      note(text);
    },
    messages,
  });
  const session: Ports["session"] = once(async () =>
    request.stage === "ci"
      ? ok(undefined)
      : (await import("../../session/gates/gate-work.js")).sessionView(run),
  );
  const shelf = shelfOf(request);
  const passed: [string, Attempt["findings"]][] = [];
  let allKept = true;
  // A body that has to be fetched is left out of this, and asking for it counts as asking the forge.
  const bodyAtHand =
    request.env.PR_BODY !== undefined || !!request.env.PR_BODY_FILE || pullRequest.number === undefined;
  const world = once(async () =>
    digest([ownBuild(), tree.id, facts, request.pr, await ports.draft(), bodyAtHand && (await ports.body())]),
  );

  async function attempt(planned: PlannedCheck, signal: AbortSignal): Promise<Attempt> {
    const { check } = planned;
    const given = builtinEnv(check, run);
    if (!given.ok) return endedAs({ kind: "cannot-judge", problem: given.problem });
    const { env, missing } = given.value;
    if (missing.length > 0) return endedAs({ kind: "missing-env", names: missing });
    const { include, exclude } = check;
    const allFiles = wantsAllFiles(check, request);
    const grant: Grant = { include, exclude, allFiles, env, ...optionsOf(planned, run) };
    const key = digest([await world(), check.name, check.env, grant]);
    const [warnings] = shelf?.recall([key]) ?? [];
    if (warnings) return { ...endedAs({ kind: "exited", code: 0 }), findings: warnings, cached: true };

    let pure = true;
    const usesForge = check.work.kind === "builtin" && check.work.usesForge;
    const slot = (): Slot => request.replay?.slotFor(check.name) ?? openSlot(cache, check.name);
    const granted: Ports = {
      ...ports,
      async body() {
        if (!declares(check, "PR_BODY", "PR_BODY_FILE")) return ok(undefined);
        pure &&= bodyAtHand;
        return ports.body();
      },
      pullRequest() {
        pure &&= request.pr !== undefined || pullRequest.number === undefined;
        return ports.pullRequest();
      },
      testRuns(ignoring) {
        pure = false;
        return ports.testRuns(ignoring);
      },
      messages() {
        pure = false;
        return ports.messages();
      },
      session() {
        pure = false;
        return session();
      },
      isOnDisk(path) {
        pure = false;
        return ports.isOnDisk(path);
      },
      async scanPrivacy(texts) {
        // The denylist is no part of the key.
        pure = false;
        return (await import("../../memory/privacy-port.js")).scanForCheck(run, texts);
      },
      async forge(...question) {
        pure = false;
        if (!usesForge) return failure("forge-none", "This check has no forge.", "Declare usesForge.");
        const ask = (): Promise<unknown> => ports.forge(...question);
        return usesForge === "optional" && (request.stage === "pre-commit" || request.stage === "pre-push")
          ? askBriefly(request.forge, ask)
          : ask();
      },
      recall: async () => slot().read(),
      remember: async (value) => slot().write(value),
    };
    const result = await host.run({
      check: check.name,
      definedAs: check.work.kind === "forbid" ? "forbid" : check.name,
      facts,
      grant,
      seesPush: declares(check, "VINAYA_PUSH_REFS"),
      ports: granted,
      timeoutMs: check.timeoutMs,
      signal,
    });
    if (pure && sawAll && passes(result)) passed.push([key, result.findings]);
    else allKept = false;
    return result;
  }

  return {
    attempt,
    save() {
      if (allKept && !request.replay && passed.length > 0)
        passed.push([visitKey(tree.id, request.stage), []]);
      shelf?.remember(passed.splice(0));
    },
  };
}

function optionsOf(
  { check, files = [] }: PlannedCheck,
  run: Prepared,
): Pick<Grant, "options" | "configured" | "packs"> {
  const { work, hint } = check;
  if (work.kind !== "forbid") return work.kind === "builtin" ? work : { options: {}, configured: [] };
  // Lines are new against the base, as for every core check, so that a merge brings none of its own.
  const wholeFiles = changesFor(check, { ...run.request, snapshot: run.snapshot }) === undefined;
  const given = new Set(files.map(({ path }) => path));
  const changes = wholeFiles
    ? files.map((file): Change => ({ ...file, status: "added" }))
    : (run.snapshot.changed ?? []).filter(({ path }) => given.has(path));
  return { options: { pattern: work.pattern, hint, changes } satisfies ForbidOptions, configured: [] };
}
