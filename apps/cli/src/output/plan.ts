import { counted, shortList } from "../../../../checks/kit/index.js";
import type { Prepared } from "../gate/plan/prepare.js";
import { plain } from "./text.js";

interface PlanEntry {
  name: string;
  state: "default" | "adjusted" | "overridden" | "additive" | "off";
  /** The config file, or `built-in`. */
  source: string;
  files?: string[];
  skipReason?: string;
  /** With `--shard`, the shards that have a part in it. */
  shards?: number[];
  /** Names only. A value may be a secret. */
  env: string[];
  branch?: string;
}

export function planEntries({ plan, policy, request }: Prepared): PlanEntry[] {
  const planned = plan.map(({ check, files, tests, skipReason, shards }) => ({
    name: check.name,
    state: check.state,
    source: check.source ?? "built-in",
    files: (files ?? tests)?.map(({ path }) => path),
    skipReason,
    shards,
    env: Object.entries(check.env).flatMap(([name, rule]) => (rule.kind === "anyOf" ? rule.names : [name])),
  }));
  const off = request.select.kind === "all" ? policy.off : [];
  return [...planned, ...off.map((entry): PlanEntry => ({ ...entry, state: "off", env: [] }))];
}

export function renderPlan(run: Prepared, verbose = false): string {
  const entries = planEntries(run);
  const width = Math.max(0, ...entries.map(({ name }) => name.length));
  const lines = entries.flatMap(({ name, state, source, files, skipReason, shards, env }) => {
    const action = state === "off" ? "off " : skipReason ? "skip" : "run ";
    const details = [
      ...(shards
        ? [`${shards.length > 1 ? "split by file over shards" : "shard"} ${shards.join(", ")}`]
        : []),
      ...(files?.length ? [`${counted(files.length, "file")}: ${shortList(files, 10)}`] : []),
      ...(env.length > 0 && (verbose || source !== "built-in") ? [`env: ${env.join(", ")}`] : []),
    ];
    const title = `${action}  ${name.padEnd(width)}  ${state}, ${source}${skipReason ? `  (${skipReason})` : ""}`;
    return [title, ...details.map((detail) => `        ${detail}`)];
  });
  const { stage, branch, base, changed } = run.facts;
  const change =
    base && changed ? `${counted(changed.length, "changed file")} against ${base.name}` : "no base found";
  const { shard } = run.request;
  const share = shard ? `, shard ${shard.index} of ${shard.total}` : "";
  const heading = `Stage ${stage}${branch ? `, branch ${branch}` : ""}${share}: ${change}`;
  return plain([heading, ...lines, ...run.notes.map((note) => `note: ${note}`)].join("\n"));
}
