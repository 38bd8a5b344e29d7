// The repositories that are measured, in a temporary folder with a home of its own.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const sandbox = mkdtempSync(join(tmpdir(), "vinaya-bench-"));
process.on("exit", () => rmSync(sandbox, { recursive: true, force: true }));
mkdirSync(join(sandbox, "bin"));
symlinkSync(fileURLToPath(new URL("../../dist/vinaya.cjs", import.meta.url)), join(sandbox, "bin/vinaya"));
writeFileSync(
  join(sandbox, ".gitconfig"),
  "[user]\nname = Bench\nemail = bench@example.com\n[gc]\nauto = 0\n",
);

/** Nothing else is inherited: NODE_EXTRA_CA_CERTS, for one, doubles the time that Node takes to start. */
export const env = {
  PATH: [join(sandbox, "bin"), dirname(process.execPath), process.env.PATH].join(delimiter),
  HOME: sandbox,
  GIT_CONFIG_NOSYSTEM: "1",
};

export function sh(cwd, script) {
  return execFileSync("sh", ["-ec", script], {
    cwd,
    env,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 28,
  });
}

export function write(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
}

/** 25 files to a folder. */
export function sourcePath(n) {
  return `src/p${Math.floor(n / 500)}/d${Math.floor(n / 25) % 20}/f${n}.ts`;
}

/** A packed clone with `count` source files of 40 lines, on a branch off `origin/main`. */
export function makeRepo(name, count, extraFiles = {}) {
  const dir = join(sandbox, name);
  const source = (n) =>
    [...Array(40).keys()].map((line) => `export const v${n}_${line} = ${line};\n`).join("");
  write(dir, {
    ...Object.fromEntries([...Array(count).keys()].map((n) => [sourcePath(n), source(n)])),
    ...extraFiles,
  });
  sh(
    dir,
    `git init -q -b main && git add -A && git commit -qm Start && git repack -adq
    git clone -q --bare . ../${name}.git && git remote add origin ../${name}.git
    git fetch -q && git remote set-head origin main && git switch -qc work`,
  );
  return dir;
}

/** Edits and stages `changed` of the `count` files, spread over the tree. Gives their paths. */
export function stageEdits(dir, count, changed) {
  const paths = [...Array(changed).keys()].map((n) => sourcePath(Math.floor((n * count) / changed)));
  for (const path of paths) appendFileSync(join(dir, path), "export const edited = true;\n");
  // Git takes a second look at any file that is as new as the index, which would slow every contestant.
  sh(dir, "sleep 1 && git add -u && git status --short");
  return paths;
}
