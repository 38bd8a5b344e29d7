import { activeSession } from "../../support/session.js";

export { bypasses, unhooked } from "../../discipline/fixture.js";

/** An active session whose commits need no test run. Without `preCommit` that hook is left out, which saves time. */
export async function workingSession({ options = {}, config = {}, preCommit = false } = {}) {
  const hooks = [
    ...(options.hooks ?? []),
    ...["baseline", "quality"].map((name) => ({ name, enabled: false })),
  ];
  const made = await activeSession({ config, options: { test: { required: false }, ...options, hooks } });
  if (!preCommit) made.repo.write({ ".git/hooks/pre-commit": null });
  return made;
}

export const MANUAL = { push: { mode: "manual" } };

/** Commits one new file as a user would, and gives what git did. */
export async function commit(repo, name, ...flags) {
  await repo.stage({ [`${name}.txt`]: `${name}\n` });
  return repo.run("git", "commit", "-m", `Add ${name}`, ...flags);
}

/** A shell line that commits one new file. */
export function adding(name) {
  return `echo ${name} >${name}.txt; git add ${name}.txt; git commit -qm "Add ${name}"`;
}

export function head(repo) {
  return repo.git("rev-parse", "HEAD");
}

export async function remoteTip(repo, branch = "feature") {
  return (await repo.git("ls-remote", "origin", `refs/heads/${branch}`)).split("\t")[0];
}

export function comments(forge) {
  return forge.commentsOn(1).map(({ body }) => body);
}

export function openCodes({ violations }) {
  return violations.filter(({ open }) => open).map(({ code }) => code);
}
