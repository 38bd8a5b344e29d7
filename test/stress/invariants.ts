// What must hold after any fault. Each function looks with git and the file system, never through Vinaya.
import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Repo } from "../support/repo.js";
import { type Breach, breach } from "./play.js";
import { type Ended, run } from "./processes.js";
import { must, userCache, type Work } from "./shop.js";

const blobOf = (text: string) => hash("sha1", `blob ${Buffer.byteLength(text)}\0${text}`);

/** Every file below a folder. The objects of a repository and the shared compiled code are left out. */
export function filesBelow(folder: string): string[] {
  if (!existsSync(`${folder}/`)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name === "objects" || entry.isSymbolicLink()) return [];
    return entry.isDirectory() ? filesBelow(join(folder, entry.name)) : [join(folder, entry.name)];
  });
}

export function changedOnDisk(repo: Repo, work: Work): string[] {
  return Object.keys(work.disk).filter(
    (path) => !repo.exists(path) || !work.disk[path].includes(repo.read(path)),
  );
}

/** Holds the work tree, the index and the branch against the work. `excused` files may differ on disk. */
export async function inspect(repo: Repo, work: Work, excused: string[] = []) {
  const { stdout, exitCode, all } = await repo.sh(
    `git rev-parse HEAD; echo =
    git diff-index --cached ${work.head}; echo =
    git diff-tree -r ${work.head} HEAD; echo =
    GIT_OPTIONAL_LOCKS=0 git status --porcelain -uall --no-renames
    git diff --cached ${work.head} >/dev/null; git diff ${work.head} HEAD >/dev/null`,
  );
  if (exitCode !== 0)
    return { landed: false, breaches: breach("lost byte", `git cannot read it all: ${all}`) };
  const [[head], staged, made, status] = stdout.split(/^=$/m).map((part) => part.split("\n").filter(Boolean));
  const blobs = (lines) => new Map(lines.map((line) => [line.split("\t")[1], line.split(" ")[3]]));
  const [index, commit] = [blobs(staged), blobs(made)];
  const landed = head !== work.head;

  const breaches: Breach[] = [];
  const add = (kind, detail) => breaches.push({ kind, detail });
  for (const path of changedOnDisk(repo, work))
    if (!excused.includes(path)) add("lost byte", `${path} on disk`);
  for (const path of new Set([...Object.keys(work.index), ...index.keys()])) {
    // `idle.txt` alone may be as the last commit has it.
    const held = index.get(path) ?? (path === "idle.txt" ? blobOf(work.index[path][0]) : undefined);
    if (!work.index[path]?.map(blobOf).includes(held)) add("lost byte", `${path} in the index`);
  }
  for (const line of status)
    if (!(line.slice(3) in work.disk)) add(line[0] === "?" ? "stray" : "lost byte", `git status has ${line}`);
  if (landed && work.bad) add("wrong pass", "the bad line was committed");
  for (const path of landed ? new Set([...Object.keys(work.committed), ...commit.keys()]) : []) {
    if (commit.get(path) !== blobOf(work.committed[path] ?? "\0"))
      add("wrong pass", `the commit's ${path} is not the fixed, staged one`);
  }
  return { landed, breaches };
}

export function logLines(repo: Repo): string[] {
  const files = filesBelow(join(repo.sandbox, "repo/.git/vinaya/events"));
  return files.flatMap((file) => readFileSync(file, "utf8").split("\n").filter(Boolean));
}

/** `planted` lines are the damage itself. */
export function tornEvents(repo: Repo, planted: string[] = []): Breach[] {
  return logLines(repo).flatMap((line) => {
    try {
      if (planted.includes(line) || JSON.parse(line).meta.run_id) return [];
    } catch {}
    return breach("torn event", line.slice(-200));
  });
}

export function gitLocks(repo: Repo): string[] {
  return filesBelow(join(repo.sandbox, "repo/.git")).filter((file) => file.endsWith(".lock"));
}

/** Drafts and temporary files, which a process cannot remove when it gets SIGKILL. */
export function litter(repo: Repo): string[] {
  const drafts = [join(repo.sandbox, "repo/.git"), userCache(repo)]
    .flatMap(filesBelow)
    .filter((file) => /\.(\d+|tmp)$/.test(file));
  const temporary = readdirSync(repo.env.TMPDIR).filter((name) => !name.startsWith("vinaya-scratch-"));
  return [...drafts, ...temporary.map((name) => join(repo.env.TMPDIR, name))];
}

/** Locks, journals and litter. */
export function strayFiles(repo: Repo, planted: string[] = []): Breach[] {
  const held = [join(repo.sandbox, "repo/.git"), userCache(repo), repo.env.TMPDIR]
    .flatMap(filesBelow)
    .filter((file) => /[/.]lock(\/|$)|\/journal\//.test(relative(repo.sandbox, file)));
  return [...new Set([...held, ...litter(repo)])]
    .filter((file) => !planted.includes(file) && existsSync(file))
    .flatMap((file) => breach("stray", relative(repo.sandbox, file)));
}

/** A run may fail under a fault, but with a message of its own. */
export function crashes({ all }: Ended): Breach[] {
  return /internal-error|a fault in Vinaya|^\s+at .*:\d+|^Node\.js v\d/m.test(all)
    ? breach("bad next run", `it crashed: ${all}`)
    : [];
}

/** For a commit that nothing disturbed: a good one is made, and a bad one is refused by the linter. */
export async function verdict(repo: Repo, work: Work, ended: Ended): Promise<Breach[]> {
  const { landed, breaches } = await inspect(repo, work);
  const right = work.bad ? ended.all.includes("shop/lint failed") : ended.exitCode === 0 && landed;
  return [...breaches, ...ended.strays, ...(right ? crashes(ended) : breach("bad next run", ended.all))];
}

/** Commits again as a user would, who runs the commands that the output gives for a half-written file. */
export async function nextRun(repo: Repo, work: Work, landed: boolean): Promise<Breach[]> {
  if (landed) await must(repo, `git reset -q --soft ${work.head}`);
  const halfWritten = changedOnDisk(repo, work).length > 0;
  let ended = await run(repo, work.line);
  const cures = ended.all.match(/^ *git cat-file blob \w+ > .*(?<!\.undone)$/gm);
  if (halfWritten && cures) {
    await must(repo, cures.join("\n"));
    if (ended.exitCode !== 0 && ended.all.includes("half written")) ended = await run(repo, work.line);
    // A file's journal stays until a run finds the file mended.
    else await run(repo, ["vinaya", "check", "shop/lint"]);
  }
  return verdict(repo, work, ended);
}
