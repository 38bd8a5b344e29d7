import { builtOnce, tempRepo } from "../support/repo.js";

export const PACK = { packs: { "commit-discipline": true } };
export const LONG = "line\n".repeat(9);
export const WIP = `Start the cart

The cart cannot be finished today, and the work
must not be lost.

Slice: wip
Red-then-green: n/a (nothing works yet)
`;

/** A repository with the pack's hooks on. `pre-commit` is left out unless asked for, which halves the time. */
export async function disciplinedRepo({ config = {}, preCommit = false } = {}) {
  const repo = await builtOnce(["disciplined", config], async () => {
    const repo = await tempRepo({ config: { ...PACK, ...config } });
    const init = await repo.vinaya("init", "--yes");
    if (init.exitCode !== 0) throw new Error(init.all);
    await unhooked(repo, "git add -A; git commit -qm 'Merge Vinaya'; git push -q origin HEAD:main");
    return repo;
  });
  if (!preCommit) repo.write({ ".git/hooks/pre-commit": null });
  return repo;
}

/** Set-up that no hook sees. */
export async function unhooked(repo, script, env = {}) {
  const off = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "core.hooksPath", GIT_CONFIG_VALUE_0: "/dev/null" };
  const result = await repo.sh(script, { env: { ...off, ...env } });
  if (result.exitCode !== 0) throw new Error(result.all);
  return result.stdout;
}

export function bypasses(repo) {
  return repo.events().filter(({ event }) => event === "bypass");
}

export async function json(repo, ...args) {
  const { stdout, exitCode } = await repo.vinaya(...args, "--json");
  return { exitCode, ...JSON.parse(stdout).data };
}
