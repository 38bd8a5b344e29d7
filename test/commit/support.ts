import { expect } from "vitest";

export const ATTEMPT = ".git/vinaya/commit-attempt.json";

/** `vinaya commit --json …`, with the codes of its findings and the hint of the last. */
export async function reviewed(repo, ...args) {
  const { exitCode, stdout, stderr } = await repo.vinaya("commit", "--json", ...args);
  if (!stdout.startsWith("{")) throw new Error(`No JSON (exit ${exitCode}):\n${stdout}\n${stderr}`);
  const { data } = JSON.parse(stdout);
  const codes = data.error ? [data.error.code] : data.findings?.map(({ code }) => code);
  const last = data.findings?.at(-1);
  const [said, hint] = [
    data.error?.message ?? last?.message,
    data.error?.hint ?? last?.agent_recovery_prompt,
  ];
  return { ...data, exitCode, stdout, stderr, codes, said, hint };
}

export function hook(repo, name, body) {
  repo.write({ [`.git/hooks/${name}`]: { script: `#!/bin/sh\n${body}\n` } });
}

/** Runs the command that ends a hint, as someone would paste it. */
export async function follow(repo, hint, options = {}) {
  const command = hint.slice(Math.max(hint.lastIndexOf(": vinaya "), hint.lastIndexOf(": git ")) + 2);
  const result = await repo.sh(command, options);
  expect(result.exitCode, `${command}\n${result.all}`).toBe(0);
  return result;
}

export async function commitCount(repo) {
  return Number(await repo.git("rev-list", "--count", "HEAD"));
}

export async function rawMessage(repo) {
  const object = await repo.git("cat-file", "commit", "HEAD", { stripFinalNewline: false });
  return object.slice(object.indexOf("\n\n") + 2);
}

export function status(repo) {
  return repo.git("-c", "core.quotePath=false", "status", "--porcelain", "-uall");
}
