import { expect } from "vitest";
import { startGitHub } from "./github/index.js";
import { COMMIT, tempRepo } from "./repo.js";

export const ZEROS = "0".repeat(40);

/** Names that break a command unless it treats them as text. */
export const ODD_NAMES = ["a b", "é", `q"$x'y`, "-n", "[id]*", "a,b"];

/** The ways in which editors save the same text. */
export const SAVED_AS = {
  LF: (text) => text,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "a BOM and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "padding and no final newline": (text) => `\n\n${text.trimEnd().replaceAll("\n", " \t\n\n  ")}`,
};

/** The execa options of a push of these refs, each given as `[local, remote]`; `null` deletes. */
export async function pushOf(repo, ...refs) {
  const lines = refs.map(async ([local, remote = local]) => {
    const known = await repo.run(
      "git",
      "rev-parse",
      "-q",
      "--verify",
      remote.replace("heads", "remotes/origin"),
    );
    const source = local === null ? `(delete) ${ZEROS}` : `${local} ${await repo.git("rev-parse", local)}`;
    return `${source} ${remote} ${(remote.includes("heads") && known.stdout) || ZEROS}\n`;
  });
  return { env: { VINAYA_PUSH_REFS: (await Promise.all(lines)).join("") } };
}

/** Runs one check on the checked-out branch as each ring does. */
export const RINGS = {
  commit: (repo, name, env = {}) => repo.check(name, ...COMMIT, { env }),
  async push(repo, name, env = {}) {
    const push = await pushOf(repo, [await repo.git("symbolic-ref", "HEAD")]);
    return repo.check(name, "--local", { env: { ...push.env, ...env } });
  },
  ci: (repo, name, env = {}) => repo.check(name, "--stage", "ci", { env }),
};

/** Types the command that ends each finding's hint. */
export async function followHints(repo, { errors }) {
  expect(errors).not.toEqual([]);
  for (const finding of errors) {
    const typed = await repo.sh(commandIn(finding));
    expect(typed.exitCode, typed.all).toBe(0);
  }
  if (errors.some((finding) => finding.agent_recovery_prompt.includes("commit what this stages")))
    await repo.commit();
}

export function commandIn({ agent_recovery_prompt: hint }) {
  expect(hint).toContain("run: ");
  return hint.slice(hint.indexOf("run: ") + "run: ".length);
}

/** Puts files where the ring judges them, sees the check refuse, and follows its hints until it passes. */
export async function refusedThenCured(repo, ring, name, files) {
  await (ring === "commit" ? repo.stage(files) : repo.commit(files));
  const refused = await RINGS[ring](repo, name);
  expect(refused.status).toBe("fail");
  await followHints(repo, refused);
  expectQuietPass(await RINGS[ring](repo, name));
  return refused;
}

export function expectQuietPass({ status, errors, exitCode }) {
  expect({ status, errors, exitCode }).toEqual({ status: "pass", errors: [], exitCode: 0 });
}

export function expectWarnings({ status, errors, exitCode }, ...codes) {
  expect(errors.map(({ severity, code }) => [severity, code])).toEqual(
    codes.map((code) => ["warning", code]),
  );
  expect({ status, exitCode }).toEqual({ status: "pass", exitCode: 0 });
}

export function expectRefusal({ status, codes, exitCode }, ...expected) {
  expect({ status, codes, exitCode }).toEqual({ status: "fail", codes: expected, exitCode: 1 });
}

/** A shallow clone of the checked-out branch alone, in which no base can be found. */
export async function shallowClone(repo) {
  const branch = await repo.git("branch", "--show-current");
  await repo.git("clone", "-q", "--depth=1", "--branch", branch, `file://${repo.dir}`, "../shallow");
  const clone = repo.at(repo.path("../shallow"));
  await clone.run("git", "remote", "set-head", "origin", "-d");
  return clone;
}

/** A repository whose forge is a loopback GitHub. */
export async function repoOnGitHub(options, githubOptions = {}) {
  const [repo, github] = await Promise.all([tempRepo(options), startGitHub(githubOptions)]);
  Object.assign(repo.env, github.env);
  return { repo, github };
}
