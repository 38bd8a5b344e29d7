// The tools that Vinaya is measured beside. They are installed for the run, and are no dependency of ours.
import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { sandbox, write } from "./repos.mjs";

export const VERSIONS = {
  lefthook: "2.3.3",
  "@j178/prek": "0.5.3",
  "lint-staged": "16.4.0",
  "@commitlint/cli": "20.5.3",
  "@commitlint/config-conventional": "20.5.3",
  prettier: "3.10.3",
  eslint: "9.39.5",
  "typescript-eslint": "8.77.0",
  typescript: "5.9.3",
};

/** Gives the packages' folder and each peer's command. The native programs are called without their npm launchers. */
export function installPeers() {
  const cwd = join(sandbox, "peers");
  write(cwd, { "package.json": JSON.stringify({ private: true, dependencies: VERSIONS }) });
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error"];
  execFileSync("npm", ["install", "--prefix", cwd, ...flags], {
    cwd,
    stdio: ["ignore", "ignore", "inherit"],
  });
  const modules = join(cwd, "node_modules");
  const files = readdirSync(modules, { recursive: true }).map((path) => join(modules, path));
  const native = (name) =>
    files
      .filter((path) => basename(path) === name && statSync(path).size > 1e6)
      .sort((a, b) => a.length - b.length)[0];
  return {
    modules,
    lefthook: native("lefthook"),
    prek: native("prek"),
    commitlint: join(modules, "@commitlint/cli/cli.js"),
    lintStaged: join(modules, "lint-staged/bin/lint-staged.js"),
  };
}
