import { existsSync, readFileSync, rmSync } from "node:fs";
import { isAbsolute, join, normalize, relative } from "node:path";
import { expect } from "vitest";
import { parse } from "yaml";
import { only } from "../../support/checks.js";
import { tempRepo } from "../../support/repo.js";

/** `record <label> <words>` notes that it ran, in which folder and with what. */
const RECORD = `#!/usr/bin/env node
const [label, ...words] = process.argv.slice(2);
const line = JSON.stringify({ label, words, cwd: process.cwd() });
require("node:fs").appendFileSync(process.env.HOME + "/calls", line + "\\n");
`;

/** A team that uses another tool. Vinaya's core checks are off unless a config is given, or `null` for none. */
export async function teamWith(files, config = only({})) {
  const repo = await tempRepo({ files, config: config ?? undefined });
  repo.at(repo.sandbox).write({ "bin/record": { script: RECORD } });
  return repo;
}

/** Migrates, commits the result past the hooks, and gives what was printed. */
export async function migrate(repo) {
  const { exitCode, all } = await repo.vinaya("migrate", "--yes");
  expect(exitCode, all).toBe(0);
  await repo.git("add", "-A");
  await repo.git("-c", "core.hooksPath=/dev/null", "commit", "-q", "--allow-empty", "-m", "Migrate");
  return all;
}

export function checksOf(repo) {
  const { checks } = parse(repo.read("vinaya.config.yaml"));
  return Object.fromEntries(Object.entries(checks).filter(([name]) => name.includes("/")));
}

/** The calls since the last look, in order. */
export function takeCalls(repo) {
  const log = join(repo.env.HOME, "calls");
  if (!existsSync(log)) return [];
  const lines = readFileSync(log, "utf8").trimEnd().split("\n");
  rmSync(log);
  return lines.map((line) => JSON.parse(line));
}

/** For each label, the files that it was handed, from the folder in which it ran. */
export function filesByLabel(calls) {
  const files = {};
  for (const { label, words, cwd } of calls) {
    const paths = words.map((word) => (isAbsolute(word) ? relative(cwd, word) : normalize(word)));
    files[label] = [...(files[label] ?? []), ...paths].sort();
  }
  return files;
}

/** Commits through the hooks, and gives the calls that this made. */
export async function commitCalls(repo, files, message = "Change") {
  await repo.stage(files);
  const { exitCode, all } = await repo.run("git", "commit", "-m", message);
  expect(exitCode, all).toBe(0);
  return takeCalls(repo);
}

export const spoken = (calls) => calls.map(({ label, words }) => [label, ...words].join(" "));
export const asOnWindows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
