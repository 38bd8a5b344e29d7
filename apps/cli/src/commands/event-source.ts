import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { namedLogFiles } from "../events/files.js";
import type { EventFilter } from "../events/filter.js";
import { eventsFolder, logFiles } from "../events/log.js";
import { unknownWords } from "../events/words.js";
import { momentOf } from "../git/moment.js";
import { openRepo, type Repo } from "../git/repo.js";
import { colorsFor, say } from "../output/print.js";
import { asTyped, plain } from "../output/text.js";
import { loadPolicy } from "../policy/load.js";
import type { Policy } from "../policy/types.js";
import type { EventSourceFlags } from "./flags/event-source.js";

export interface EventSource {
  files: string[];
  filter: EventFilter;
  /** The repository around the current folder, if there is one, and its policy, if that loads. */
  repo?: Repo;
  policy?: Policy;
  /** The folder of the repository's log, when that is what is read. */
  folder?: string;
  /** For `warn`. */
  warnings: string[];
}

/** What the flags of `withEventSource` choose. With paths, it needs no repository. */
export async function openEventSource(
  paths: readonly string[],
  flags: EventSourceFlags,
): Promise<Outcome<EventSource>> {
  const filter = await filterOf(flags);
  if (!filter.ok) return filter;
  const opened = await openRepo(process.cwd(), process.env);
  const repo = opened.ok ? opened.value : undefined;
  repo?.objects.close();
  const loaded = repo && (await loadPolicy(repo.root));
  const policy = loaded?.ok ? loaded.policy : undefined;
  const common = { filter: filter.value, repo, policy };
  const warnings = unknownWords(filter.value);
  if (paths.length > 0) {
    const found = namedLogFiles(paths);
    if (!found.ok) return found;
    return ok({ ...common, files: found.value.files, warnings: [...warnings, ...found.value.warnings] });
  }
  if (!opened.ok) return opened;
  const folder = eventsFolder(opened.value, policy?.logs ? policy.logs.folder : undefined);
  if (policy === undefined)
    warnings.push(`The config does not load, so the log is taken to be in ${folder}. See why: vinaya doctor`);
  if (policy?.logs === false) warnings.push("The config has `logs: false`, so no new events are logged.");
  return ok({ ...common, files: logFiles(folder), folder, warnings });
}

export function warn(warnings: readonly string[]): void {
  const { yellow } = colorsFor("stderr");
  for (const warning of warnings) say("stderr", `${yellow("warning:")} ${asTyped(plain(warning))}`);
}

async function filterOf(flags: EventSourceFlags): Promise<Outcome<EventFilter>> {
  const filter: EventFilter = {
    checks: flags.check,
    outcomes: flags.outcome?.map((word) => word.toLowerCase().replace(/^(pass|fail)ed$/, "$1")),
    stages: flags.stage?.map((word) => word.toLowerCase()),
    branches: flags.branch,
  };
  for (const bound of ["since", "until"] as const) {
    const typed = flags[bound];
    if (typed === undefined) continue;
    const moment = await momentOf(`--${bound}`, typed, bound === "since" ? "start" : "end");
    if (!moment.ok) return moment;
    filter[bound] = moment.value;
  }
  if ((filter.since ?? -Infinity) < (filter.until ?? Infinity)) return ok(filter);
  return failure(
    "bad-date",
    "--since is not before --until, so no event can match.",
    "Give --since the earlier time.",
  );
}
