import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { repoWith } from "./checks.js";
import { builtOnce } from "./repo.js";

/** Twenty lines, with some replaced: `lines({ 1: "x" })`. */
export function lines(changes = {}) {
  return [...Array(20).keys()].map((at) => `${changes[at + 1] ?? `line ${at + 1}`}\n`).join("");
}

const tool = (name, body) => ({ script: `#!/bin/sh\necho ${name} "$@" >>"$HOME/calls"\n${body}\n` });

/** `squeeze` turns runs of spaces into one, and `no-bad` fails on a file that holds BAD. Both log their calls. */
export const TOOLS = {
  "tools/squeeze": tool(
    "squeeze",
    'for f; do text=$(tr -s " " <"$f"; echo .); printf %s "${text%.}" >"$f"; done',
  ),
  "tools/no-bad": tool("no-bad", '! grep -l BAD "$@"'),
};
export const FORMAT = { run: "tools/squeeze {files}", include: "*.txt", fix: true };
export const LINT = { run: "tools/no-bad {files}", include: "*.txt" };

/** A clone with `a.txt`, `b.txt` and the tools committed, and with the hooks on. */
export function hookedRepo(checks = { "t/format": FORMAT, "t/lint": LINT }, options = {}) {
  return builtOnce(["hooked", checks, options], () => buildHooked(checks, options));
}

async function buildHooked(checks, { files = {}, ...options }) {
  const repo = await repoWith(checks, {
    ...options,
    branch: "main",
    files: { "a.txt": lines(), "b.txt": "b\n", ...TOOLS, ...files },
  });
  const setUp = await repo.sh(
    "vinaya init --yes; git add -A; git commit -qnm Hooks; git push -q --no-verify; git switch -qc feature",
  );
  expect(setUp.exitCode, setUp.all).toBe(0);
  return repo;
}

/** The tools' calls since this was last asked. */
export async function calls(repo) {
  const log = join(repo.env.HOME, "calls");
  await repo.sh(': >>"$HOME/calls"; mv "$HOME/calls" "$HOME/calls.read"');
  return readFileSync(`${log}.read`, "utf8").split("\n").filter(Boolean);
}

/** A real commit, through the hooks. */
export function commit(repo, ...args) {
  return repo.run("git", "commit", "-qm", "Change", ...args);
}

/** A file as a commit has it, or as the index does when the revision is empty. */
export async function stored(repo, path, revision = "HEAD") {
  return (await repo.run("git", "cat-file", "blob", `${revision}:${path}`, { stripFinalNewline: false }))
    .stdout;
}
