import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { builtOnce, projectRoot, tempRepo } from "./repo.js";

/** A check that fails on the word BAD in the content being judged. */
export const NO_BAD = {
  run: "sh",
  args: ["-c", '! git grep -w "BA[D]" "$(node -p "require(process.env.VINAYA_CONTEXT).tree")"'],
  env: { VINAYA_CONTEXT: true },
};

/** Runs the commands that `init` printed last, as a user would paste them. */
export function followSteps(repo, printed, options = {}) {
  const [, steps] = printed.split("Next, commit its files:\n");
  if (steps === undefined) throw new Error(`No next steps in:\n${printed}`);
  return repo.sh(steps, options);
}

/** A repository on `feature` in which `init` has run and its files are committed. */
export function guardedRepo({ files = {}, checks = {}, before = undefined } = {}) {
  const build = () => buildGuarded(files, checks, before);
  return before ? build() : builtOnce(["guarded", files, checks], build);
}

async function buildGuarded(files, checks, before) {
  const repo = await tempRepo({ files, config: { checks: { "shop/no-bad": NO_BAD, ...checks } } });
  await before?.(repo);
  const init = await repo.vinaya("init", "--yes");
  if (init.exitCode !== 0) throw new Error(init.all);
  await repo.git("add", "-A");
  await repo.commit({}, "Add Vinaya");
  return repo;
}

/** Commits through the hooks. */
export async function tryCommit(repo, files, options = {}) {
  await repo.stage(files);
  return repo.run("git", "commit", "-m", "Change", options);
}

/** Every entry of the work tree and of the hook folders, with its mode and bytes. */
export function picture(repo) {
  const entries = readdirSync(repo.dir, { recursive: true, encoding: "utf8" })
    .filter((path) => !/^\.git(\/(?!hooks)|$)/.test(path))
    .map((path) => {
      const stats = lstatSync(repo.path(path));
      if (stats.isSymbolicLink()) return [path, `-> ${readlinkSync(repo.path(path))}`];
      return [path, stats.isFile() ? `${stats.mode} ${readFileSync(repo.path(path), "latin1")}` : "folder"];
    });
  return Object.fromEntries(entries);
}

/** A PATH with the tools that hooks use, and with neither Node nor Vinaya unless they are named. */
export async function barePath(repo, ...extra) {
  const folder = join(repo.sandbox, `bare-${extra.join("-")}`);
  mkdirSync(folder);
  for (const name of ["git", "sh", "cat", "rm", "mktemp", "grep", "tr", ...extra]) {
    symlinkSync((await repo.sh(`command -v ${name}`)).stdout, join(folder, name));
  }
  return folder;
}

/** Puts this build in `node_modules`, where a package manager would. */
export async function addToNodeModules(repo) {
  const script = `mkdir -p node_modules/vinaya node_modules/.bin
    cp -R "$FROM/dist" "$FROM/package.json" node_modules/vinaya
    ln -s ../vinaya/dist/vinaya.cjs node_modules/.bin/vinaya
    echo node_modules >> .git/info/exclude`;
  const result = await repo.sh(script, { env: { FROM: projectRoot } });
  if (result.exitCode !== 0) throw new Error(result.all);
}

export const DEPENDENT = {
  name: "shop",
  private: true,
  devDependencies: { vinaya: "file:vendor/vinaya.tgz" },
};
