import { shell } from "../support/checks.js";

/** `vinaya check --compare main`, with the findings as `class file message` and the checks by name. */
export async function compared(repo, ...args) {
  const result = await repo.check("--compare", "main", ...args);
  const findings = result.data.findings ?? [];
  const of = (name) => findings.filter(({ check }) => check === name);
  const classes = (name) =>
    of(name).map((one) => [one.class, one.reason ?? one.file].filter(Boolean).join(" "));
  return { ...result, findings, of, classes };
}

/** A linter that prints `file:line: text` for each line with BAD in it. */
export function grepping(fields = {}) {
  return shell("! grep -Hn BAD {files}", { include: "*.ts", ...fields });
}

/** A check that fails with the content of a file as its output, or passes if there is no such file. */
export function printing(file, fields = {}) {
  return shell(`test ! -e ${file} || { sed "s|{root}|$PWD|g" ${file}; exit 1; }`, fields);
}

/** All of the caller's that a comparison must leave as it is. */
export async function stateOf(repo) {
  const listing = "find . -path ./.git -prune -o -type f -exec cksum {} + | sort";
  const { stdout } = await repo.sh(
    `cksum .git/index .git/HEAD; git for-each-ref; git worktree list; ${listing}`,
  );
  return stdout;
}
