// Finds lefthook's config, and merges into it the files that it extends.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import fastGlob from "fast-glob";
import { type Fields, fieldsOf, isFields, parseJsonObject } from "../../../../../../checks/formats/json.js";
import { type Outcome, ok } from "../../../../../../checks/kit/index.js";
import type { Repo } from "../../../git/repo.js";
import { Git } from "../../../git/run.js";
import { GIT_LOCATION_VARIABLES, omitEnv } from "../../../system/env.js";
import { fromRoot } from "../../changes.js";
import { readMapping, readText, textsOf, unreadable } from "../documents.js";
import { Origin, type Translation } from "../source.js";

/** The files of that name which exist, in the order in which lefthook looks for them. */
export function configFiles(repo: Repo, name: string): string[] {
  return ["yml", "yaml", "json", "jsonc", "toml"]
    .flatMap((ending) => ["", ".", ".config/"].map((start) => `${start}${name}.${ending}`))
    .filter((path) => existsSync(join(repo.root, path)));
}

export async function loadConfig(repo: Repo, path: string, into: Translation): Promise<Outcome<Fields>> {
  into.files.push(path);
  const read = path.endsWith(".toml") ? await readToml(repo, path, into) : readMapping(repo, path);
  if (!read.ok) return read;
  let config = read.value;
  for (const pattern of textsOf(config.extends)) {
    const found = await fastGlob(pattern, { cwd: repo.root, dot: true, absolute: true });
    if (found.length === 0) into.leave(new Origin(path, "extends"), `No file matches ${pattern}.`);
    for (const file of found.sort().map((absolute) => fromRoot(repo, absolute))) {
      if (into.files.includes(file)) continue;
      const extension = await loadConfig(repo, file, into);
      if (!extension.ok) return extension;
      config = merged(config, extension.value);
    }
  }
  return ok(config);
}

/** The extension wins. Jobs are matched by name, and `{cmd}` stands for the command that is replaced. */
function merged(base: Fields, extension: Fields): Fields {
  const entries = Object.entries(extension).map(([key, value]) => {
    const old = base[key];
    if (isFields(old) && isFields(value)) return [key, merged(old, value)];
    if (key === "run" && typeof old === "string") return [key, String(value).replaceAll("{cmd}", () => old)];
    if (!Array.isArray(old) || !Array.isArray(value)) return [key, value];
    if (key === "setup") return [key, [...value, ...old]];
    return [key, key === "jobs" ? mergedJobs(old.map(fieldsOf), value.map(fieldsOf)) : value];
  });
  return { ...base, ...Object.fromEntries(entries) };
}

function mergedJobs(base: Fields[], extension: Fields[]): Fields[] {
  const twin = (job: Fields, among: Fields[]): Fields | undefined =>
    among.find(({ name }) => name !== undefined && name === job.name);
  return [
    ...base.map((job) => merged(job, twin(job, extension) ?? {})),
    ...extension.filter((job) => twin(job, base) === undefined),
  ];
}

/** Lefthook converts the file in an empty repository, where it finds nothing personal to merge in. */
async function readToml(repo: Repo, path: string, into: Translation): Promise<Outcome<Fields>> {
  const cwd = mkdtempSync(join(tmpdir(), "vinaya-migrate-"));
  try {
    const env = omitEnv(process.env, GIT_LOCATION_VARIABLES);
    await new Git(cwd, env).bytes(["init", "--quiet"]);
    writeFileSync(join(cwd, "lefthook.toml"), readText(repo, path));
    const options = {
      cwd,
      env,
      extendEnv: false,
      preferLocal: true,
      localDir: repo.root,
      reject: false,
      timeout: 30_000,
    };
    const dump = await execa("lefthook", ["dump", "--format", "json"], options);
    if (dump.code === "ENOENT") {
      const hint = "Install lefthook, or save the config as lefthook.yml. Then run this again.";
      return unreadable(path, "TOML is read with lefthook's help, and lefthook was not found", hint);
    }
    if (dump.failed) return unreadable(path, `lefthook says: ${`${dump.stderr} ${dump.stdout}`.trim()}`);
    into.differs(
      new Origin(path),
      "It was read through lefthook dump, which omits keys that lefthook ignores.",
    );
    return parseJsonObject(dump.stdout, path, "source-unreadable");
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
