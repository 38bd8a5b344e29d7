import { join } from "node:path";
import { globMatcher, type Outcome, ok, type TreeEntry } from "../../../../../checks/kit/index.js";
import { digest } from "../../system/digest.js";
import { stampOf } from "../../system/files.js";
import type { CheckEnv } from "../command/env.js";
import type { Place } from "../command/place.js";
import type { Reach } from "../command/reach.js";
import type { CommandJob } from "../command/run.js";
import { type Attempt, passes, type WireFinding } from "../results.js";
import { keyOf } from "./key.js";
import { cacheFolder, openShelf } from "./store.js";

/** What the cache knows about one command on one candidate. */
export interface KnownPasses {
  fingerprint: string;
  /** Everything has passed before, so nothing need run. */
  complete: boolean;
  /** The files that still need judging. */
  remaining?: TreeEntry[];
  /** The warnings that came with the remembered passes. */
  warnings: WireFinding[];
  /** Call just before the command starts in `place`. Call what it gives with the attempt, to keep a pass. */
  watch(place: Place): (attempt: Attempt) => Promise<void>;
}

export async function knownPasses(
  job: CommandJob,
  env: CheckEnv,
  reach: Reach,
  disk: Place,
): Promise<Outcome<KnownPasses>> {
  const { check, files } = job.planned;
  const { request } = job.run;
  const key = await keyOf(job, env, reach, disk);
  if (!key.ok) return key;
  const { shared, tracked, loose } = key.value;
  const fingerprint = digest([shared, files]);
  const shelf = openShelf(cacheFolder(request.repo, request.env), digest(check.name));

  const units =
    check.perFile && files
      ? files.map((file) => ({ file, key: digest([shared, file]) }))
      : [{ file: undefined, key: fingerprint }];
  const known = shelf.recall(units.map((unit) => unit.key));
  const open = units.filter((_, at) => known[at] === undefined);
  const remaining = check.perFile ? open.flatMap(({ file }) => file ?? []) : files;

  function passesIn({ findings }: Attempt): [string, WireFinding[]][] {
    if (!check.perFile) return [[fingerprint, findings]];
    const byFile = new Map<string | undefined, WireFinding[]>(open.map(({ file }) => [file?.path, []]));
    // A warning that names none of the files could not be repeated with the right one.
    if (!findings.every((finding) => byFile.get(finding.file)?.push(finding))) return [];
    return open.map((unit) => [unit.key, byFile.get(unit.file?.path) ?? []]);
  }

  function watch(place: Place): (attempt: Attempt) => Promise<void> {
    // A fixer may write a file again with the same content, so for its own files only the content counts.
    const rewritten = new Set(job.planned.rewrites?.map(({ path }) => path));
    const isOutput = globMatcher(check.outputs);
    const read = [...tracked, ...loose, ...(remaining ?? []).map(({ path }) => path)];
    const paths = read.filter((path) => !rewritten.has(path) && !isOutput(path));
    const stamps = (): string => digest(paths.map((path) => stampOf(join(place.root, path))));
    const before = stamps();
    return async (attempt) => {
      if (!passes(attempt) || attempt.fixed !== undefined) return;
      const now = place.afresh();
      const [differences, again] = await Promise.all([now.differences(reach), keyOf(job, env, reach, now)]);
      const steady =
        again.ok && again.value.shared === shared && differences.every((path) => loose.includes(path));
      if (steady && stamps() === before) shelf.remember(passesIn(attempt));
    };
  }

  return ok({
    fingerprint,
    complete: open.length === 0,
    remaining,
    warnings: known.flatMap((some) => some ?? []),
    watch,
  });
}
