// A working day with real tools, through real git commands and each tool's own hooks.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { CORE_CHECKS } from "./core-checks.mjs";
import { emptyResultCache } from "./hooks.mjs";
import { env, makeRepo, sh, sourcePath, write } from "./repos.mjs";

export const DAY_FILES = 500;
const json = (value) => JSON.stringify(value, null, 2);

const PROJECT = {
  ".gitignore": "node_modules\n",
  ".prettierrc": "{}\n",
  "docs/notes.md": "# Notes\n",
  "package.json": json({ private: true, type: "module" }),
  "tsconfig.json": json({
    compilerOptions: {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      target: "es2022",
      module: "nodenext",
      types: [],
    },
    include: ["src"],
  }),
  "eslint.config.js": 'import ts from "typescript-eslint";\n\nexport default ts.configs.recommended;\n',
};

/** Everyone formats first at commit, since the other two must see the result, and runs all else in parallel. */
function setUps({ lefthook, prek, lintStaged }) {
  const job = (run, more = {}) => ({ run, glob: "*.ts", ...more });
  const hook = (id, entry, stage, priority, more = {}) => ({
    ...{
      id,
      name: id,
      entry,
      language: "system",
      files: "\\.ts$",
      stages: [stage],
      priority,
      require_serial: true,
    },
    ...more,
  });
  const sources = "*.ts";
  return {
    vinaya: {
      files: {
        "vinaya.config.yaml": json({
          checks: {
            ...CORE_CHECKS.off,
            "day/format": {
              run: "prettier --write {files}",
              include: sources,
              fix: true,
              inputs: [".prettierrc"],
              perFile: true,
            },
            "day/lint": {
              run: "eslint {files}",
              include: sources,
              inputs: ["eslint.config.js"],
              perFile: true,
            },
            "day/types": {
              run: "tsc",
              include: sources,
              inputs: [sources, "tsconfig.json"],
              failCodes: [1, 2],
            },
          },
        }),
      },
      install: "vinaya init --yes",
    },
    lefthook: {
      files: {
        "lefthook.yml": json({
          output: false,
          "pre-commit": {
            jobs: [
              job("prettier --write {staged_files}", { stage_fixed: true }),
              { group: { parallel: true, jobs: [job("eslint {staged_files}"), job("tsc")] } },
            ],
          },
          "pre-push": {
            parallel: true,
            jobs: [job("prettier --check {push_files}"), job("eslint {push_files}"), job("tsc")],
          },
        }),
      },
      hooks: (name) => `exec '${lefthook}' run ${name} --no-auto-install --skip-lfs "$@"`,
    },
    prek: {
      files: {
        ".pre-commit-config.yaml": json({
          repos: [
            {
              repo: "local",
              hooks: [
                hook("format", "prettier --write", "pre-commit", 0),
                hook("formatted", "prettier --check", "pre-push", 1),
                ...["pre-commit", "pre-push"].flatMap((stage) => [
                  hook(`lint-${stage}`, "eslint", stage, 1),
                  hook(`types-${stage}`, "tsc", stage, 1, { pass_filenames: false }),
                ]),
              ],
            },
          ],
        }),
      },
      install: `'${prek}' install -q -t pre-commit -t pre-push`,
    },
    "lint-staged": {
      files: {
        "format.config.js": 'export default { "*.ts": "prettier --write" };\n',
        "pre-commit.config.js": 'export default { "*.ts": "eslint", "*.{ts,a}": () => "tsc" };\n',
        "pre-push.config.js":
          'export default { "*.ts": "prettier --check", "*.{ts,a}": "eslint", "*.{ts,b}": () => "tsc" };\n',
      },
      hooks: (name) =>
        name === "pre-commit"
          ? `node '${lintStaged}' --no-stash -q -c format.config.js && exec node '${lintStaged}' --no-stash -q -c pre-commit.config.js`
          : `exec node '${lintStaged}' -q --diff=origin/main...HEAD -c pre-push.config.js`,
    },
  };
}

const DAY = `git commit -qm Feature
git commit -q --amend -m 'Add the feature'
echo 'export const more = true;' >>${sourcePath(1)} && git add ${sourcePath(1)}
git commit -qm 'Add one more'
git push -q -u origin work
git rebase -q origin/main
git push -q --force origin work`;

/** A contestant for each tool. `upstream` is the file that someone else changed, which the rebase brings in. */
export function workingDays(peers, upstream) {
  const dayEnv = { ...env, PATH: `${join(peers.modules, ".bin")}:${env.PATH}`, PREK_CONCURRENT_HOOKS: "10" };
  const run = (cwd, script) => sh(cwd, `PATH='${dayEnv.PATH}'\n${script}`);
  return Object.entries(setUps(peers)).map(([name, { files, install = "true", hooks }]) => {
    const cwd = makeRepo(`day-${name}-${upstream.replace(/\W/g, "")}`, DAY_FILES, { ...PROJECT, ...files });
    if (hooks)
      write(
        cwd,
        Object.fromEntries(
          ["pre-commit", "pre-push"].map((hook) => [`.git/hooks/${hook}`, `#!/bin/sh\n${hooks(hook)}\n`]),
        ),
      );
    run(
      cwd,
      `cp -RPl '${peers.modules}' node_modules && ${install} && chmod +x .git/hooks/*
      git add -A && git commit -qn --allow-empty -m 'Set up' && git tag start
      echo '// Changed upstream.' >>${upstream} && git commit -qnam Upstream && git push -q --no-verify origin HEAD:main`,
    );
    const morning = () => {
      run(
        cwd,
        "git reset -q --hard start && git push -q --no-verify origin :work 2>/dev/null || true; git branch --unset-upstream 2>/dev/null || true",
      );
      emptyResultCache(cwd);
    };
    proveRefusals(name, morning, (script) => run(cwd, script));
    const before = () => {
      morning();
      for (let n = 0; n < 20; n++)
        appendFileSync(join(cwd, sourcePath(n * 20 + 5)), "export const edited = true;\n");
      run(cwd, "git add -u");
    };
    return { name, command: ["sh", "-ec", DAY], cwd, env: dayEnv, before };
  });
}

/** Each tool must really be in the way: at commit and at push. */
function proveRefusals(name, morning, run) {
  const faults = {
    eslint: "export const a: any = 1;",
    tsc: 'export const b: number = "";',
    prettier: "export const c  =  1;",
  };
  for (const [tool, line] of Object.entries(faults)) {
    morning();
    const outcome = run(`echo '${line}' >>${sourcePath(2)} && git add -u
      git commit -qm Fault >/dev/null 2>&1 && git show HEAD:${sourcePath(2)} | grep -qF '${line}' && echo commit
      git reset -q --hard start && echo '${line}' >>${sourcePath(2)} && git commit -qnam Fault
      git push -q origin work >/dev/null 2>&1 && echo push; true`);
    if (outcome !== "") throw new Error(`${name} let a fault that ${tool} finds through at: ${outcome}`);
  }
}
