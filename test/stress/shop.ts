// The repository that the faults strike, and the work in progress that must survive them.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Repo, tempRepo } from "../support/repo.js";
import type { Dice } from "./dice.js";

/** Like most formatters, it empties a file before it writes it. */
const squeeze = (failure: number) => ({
  script: `#!/bin/sh\nfor f; do text=$(cat "$f") && printf '%s\\n' "$text" | tr -s ' ' >"$f" || exit ${failure}; done\n`,
});
const squeezed = (text: string) => text.replace(/ +/g, " ");

function page(length: number, changes = {}): string {
  return Array.from({ length }, (_, at) => `${changes[at + 1] ?? `line ${at + 1}`}\n`).join("");
}

/** Lines in each file. The `.txt` files get unstaged edits, so their fixer runs in a scratch checkout. */
const PAGES = { "a.txt": 2000, "src/b.txt": 20, "src/c.txt": 20, "notes/d.md": 1000, "notes/e.md": 20 };

const FILES = {
  ...Object.fromEntries(Object.entries(PAGES).map(([path, length]) => [path, page(length)])),
  "idle.txt": page(20),
  ".gitignore": ".env\n",
  "tools/format": squeeze(1),
  "tools/tidy": squeeze(2),
  "tools/lint": { script: '#!/bin/sh\ngrep -l BAD "$@"\ntest $? = 1\n' },
};

const CACHED = { inputs: [], perFile: true };
const CHECKS = {
  "shop/format": { run: "tools/format {files}", include: "*.txt", fix: true, ...CACHED },
  "shop/tidy": { run: "tools/tidy {files}", include: "notes/*.md", fix: true },
  "shop/lint": { run: "tools/lint {files}", include: ["*.txt", "*.md"], ...CACHED },
};

export const userCache = (repo: Repo): string => join(repo.env.HOME, ".cache/vinaya");

export async function must(repo: Repo, script: string): Promise<string> {
  const { exitCode, all, stdout } = await repo.sh(script);
  if (exitCode !== 0) throw new Error(`${script}\n${all}`);
  return stdout;
}

/** A clone with the hooks, the core checks, two fixers and a linter. `ownCode` keeps its compiled code apart. */
export async function openShop({ ownCode = false } = {}): Promise<Repo> {
  const repo = await tempRepo({ files: FILES, config: { checks: CHECKS }, branch: "main" });
  if (ownCode) {
    rmSync(join(userCache(repo), "code"));
    mkdirSync(join(userCache(repo), "code"));
  }
  await must(
    repo,
    "vinaya init --yes; git add -A; git commit -qnm Hooks; git push -q --no-verify; git switch -qc feature",
  );
  return repo;
}

export interface Work {
  /** The `git commit` that the user types. */
  line: string[];
  /** It holds a line that the linter refuses. */
  bad: boolean;
  head: string;
  /** What each file that was touched may hold afterwards: what it held, with or without the fix. */
  disk: Record<string, string[]>;
  index: Record<string, string[]>;
  /** What a commit must change, and nothing else. */
  committed: Record<string, string>;
}

/** Starts again from `main`, and leaves staged, partly staged, unstaged, untracked and ignored files. */
export async function beginWork(repo: Repo, dice: Dice, { bad = false, all = false } = {}): Promise<Work> {
  const head = await must(repo, "git reset -q --hard main; git clean -qfdx; git rev-parse HEAD");
  const word = () => dice.below(2 ** 40).toString(36);
  const staged = {};
  const edited = { "idle.txt": page(20, { 3: `not   staged ${word()}` }) };
  const spoilt = bad ? dice.pick(Object.keys(PAGES)) : undefined;
  for (const [path, length] of Object.entries(PAGES)) {
    const change = { 2: `staged   ${word()}`, ...(path === spoilt && { 10: "BAD" }) };
    staged[path] = page(length, change);
    // On disk the bad line is mended, so a run that judged the disk would pass. Line 3 borders the fix.
    const edit = { [dice.pick([3, 18, 18])]: `draft ${word()}`, ...(!all && { 10: undefined }) };
    if (path === "a.txt" || (path.endsWith(".txt") && dice.oneIn(2)))
      edited[path] = page(length, { ...change, ...edit });
  }
  const loose = { "new.txt": `untracked   ${word()}\n`, ".env": `ignored   ${word()}\n` };
  await repo.stage(staged);
  repo.write({ ...edited, ...loose });

  const candidate = all ? { ...staged, ...edited } : staged;
  const committed = mapped(candidate, squeezed);
  return {
    line: ["git", "commit", "-qm", "Change", ...(all ? ["-a"] : [])],
    bad,
    head,
    committed,
    disk: mapped({ ...staged, ...edited, ...loose }, (text, path) =>
      path in candidate ? [text, squeezed(text)] : [text],
    ),
    index: mapped({ "idle.txt": FILES["idle.txt"], ...staged }, (text, path) =>
      path in committed ? [text, committed[path]] : [text],
    ),
  };
}

function mapped(record, change) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}
