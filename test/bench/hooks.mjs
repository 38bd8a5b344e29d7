// One pre-commit run of each tool, on the same repository and the same staged files.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CORE_CHECKS } from "./core-checks.mjs";
import { timeOnce } from "./measure.mjs";
import { env, sandbox, sh, write } from "./repos.mjs";

const TEN = [...Array(10).keys()];
const each = (entry) => Object.fromEntries(TEN.map(entry));

/** Each tool's config for ten commands on the files that end in `ending`, with its best settings. JSON is YAML. */
function configs(command, ending, withCoreChecks) {
  const commands = each((n) => [`bench/c${n}`, { run: `${command} {files}`, include: `*.${ending}` }]);
  const hook = (n) => ({
    id: `c${n}`,
    name: `c${n}`,
    language: "system",
    entry: command,
    files: `\\.${ending}$`,
  });
  const files = {
    "vinaya.config.yaml": withCoreChecks ? {} : { checks: { ...CORE_CHECKS.off, ...commands } },
    "lefthook.yml": {
      output: false,
      "pre-commit": {
        parallel: true,
        commands: each((n) => [`c${n}`, { glob: `*.${ending}`, run: `${command} {staged_files}` }]),
      },
    },
    ".pre-commit-config.yaml": {
      repos: [{ repo: "local", hooks: TEN.map((n) => ({ ...hook(n), priority: 0, require_serial: true })) }],
    },
    ".lintstagedrc.json": each((n) => [`*.{${ending},x${n}}`, command]),
  };
  return Object.fromEntries(
    Object.entries(files).map(([name, value]) => [name, JSON.stringify(value, null, 2)]),
  );
}

export function configure(cwd, command, { ending = "ts", withCoreChecks = false } = {}) {
  const files = configs(command, ending, withCoreChecks);
  write(cwd, files);
  const names = Object.keys(files).join(" ");
  sh(
    cwd,
    `git add ${names} && git commit -qn --allow-empty -m Configure -- ${names} && git update-ref refs/remotes/origin/main HEAD`,
  );
  // Git takes a second look at any file that is as new as the index, which would slow every contestant.
  sh(cwd, "sleep 1 && git status --short");
}

export function emptyResultCache(cwd) {
  rmSync(join(cwd, ".git/vinaya/cache"), { recursive: true, force: true });
}

/** The installed hook, started as git starts it. `expected` is what Vinaya's one line must say. */
export function vinaya(cwd, expected, { name = "vinaya", cold = true } = {}) {
  return {
    name,
    command: [".git/hooks/pre-commit"],
    cwd,
    env: { ...env, GIT_INDEX_FILE: ".git/index" },
    before: cold ? () => emptyResultCache(cwd) : undefined,
    verify(output) {
      if (!output.includes(`ok; ${expected} (`))
        throw new Error(`Expected "${expected}" from ${name}:\n${output}`);
    },
  };
}

export function peersAt(cwd, peers) {
  const all = {
    lefthook: [peers.lefthook, "run", "pre-commit", "--no-auto-install", "--skip-lfs"],
    prek: [peers.prek, "run", "-q", "-c", ".pre-commit-config.yaml"],
    "lint-staged": ["node", peers.lintStaged, "--no-stash", "-q", "-c", ".lintstagedrc.json"],
  };
  const contestant = ([name, command]) => [
    name,
    { name, command, cwd, env: { ...env, PREK_CONCURRENT_HOOKS: "10" } },
  ];
  return Object.fromEntries(Object.entries(all).map(contestant));
}

/** `true` leaves no trace. So first a recorder takes its place, to show that each tool starts it ten times on the files. */
export function proveRuns(cwd, contestants, fileCount) {
  const log = join(sandbox, "recorded");
  write(sandbox, { "bin/record": `#!/bin/sh\necho "$# $(cat "$@" | grep -c unstaged)" >>'${log}'\n` });
  sh(sandbox, "chmod +x bin/record");
  configure(cwd, "record");
  for (const contestant of contestants) {
    rmSync(log, { force: true });
    timeOnce(contestant);
    const calls = existsSync(log) ? readFileSync(log, "utf8") : "";
    if (calls !== `${fileCount} 0\n`.repeat(10)) {
      throw new Error(
        `${contestant.name} did not run ten commands on the ${fileCount} files as staged:\n${calls}`,
      );
    }
  }
}
