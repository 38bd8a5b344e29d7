// What decides whether a job runs, and with what. Where a check has no field for it, a line of shell does it.
import { type Fields, fieldsOf } from "../../../../../../checks/formats/json.js";
import { failure, type Outcome, ok, shellWord } from "../../../../../../checks/kit/index.js";
import { itemsOf, textOf } from "../documents.js";

interface Guards {
  skipWhen: { merging?: true; rebasing?: true; branch?: string[] };
  lines: string[];
}

const FILE_TESTS: Readonly<Record<string, string>> = {
  text: 'grep -Iq "" "$file"',
  binary: '! grep -Iq "" "$file"',
  executable: '[ -x "$file" ]',
  "not executable": '[ ! -x "$file" ]',
};

export function cannotCarry(why: string): Outcome<never> {
  return failure("not-carried", why, "Write this check by hand.");
}

/** From the `skip` and `only` of the hook, of each group and of the job. */
export function guardsOf(conditions: readonly Fields[]): Outcome<Guards> {
  const { skipWhen, lines }: Guards = { skipWhen: {}, lines: [] };
  for (const { skip, only } of conditions) {
    if (skip === true || only === false) return cannotCarry("It is switched off, so it has no check.");
    for (const rule of itemsOf(skip || undefined)) {
      const ref = textOf(fieldsOf(rule).ref);
      if (rule === "merge") skipWhen.merging = true;
      else if (rule === "rebase") skipWhen.rebasing = true;
      else if (ref !== undefined && /^[\w./-]+$/.test(ref))
        skipWhen.branch = [...(skipWhen.branch ?? []), ref];
      else {
        const test = shellTest(rule);
        if (test === undefined) return cannotCarry(`A check cannot be skipped on ${JSON.stringify(rule)}.`);
        lines.push(`if ${test}; then exit 0; fi`);
      }
    }
    const tests = only === true ? [] : itemsOf(only).map(shellTest);
    if (tests.includes(undefined)) return cannotCarry(`A check cannot run only on ${JSON.stringify(only)}.`);
    if (tests.length > 0) lines.push(`${tests.join(" || ")} || exit 0`);
  }
  return ok({ skipWhen, lines });
}

function shellTest(rule: unknown): string | undefined {
  if (rule === "merge-commit") return "git rev-parse -q --verify HEAD^2 >/dev/null";
  const [ref, run] = [textOf(fieldsOf(rule).ref), textOf(fieldsOf(rule).run)];
  if (run !== undefined) return `sh -c ${shellWord(run)} >/dev/null 2>&1`;
  const isPlain = ref !== undefined && /^[\w./*?-]+$/.test(ref);
  return isPlain ? `case "$BRANCH" in ${ref}) true ;; *) false ;; esac` : undefined;
}

/** Lines that leave only the files of these types in `"$@"`. */
export function fileTypeLines(types: readonly string[]): Outcome<string[]> {
  const wanted = types.filter((type) => type !== "not symlink");
  const unknown = wanted.find((type) => !Object.hasOwn(FILE_TESTS, type));
  if (unknown !== undefined) return cannotCarry(`Vinaya cannot select files of the type "${unknown}".`);
  if (wanted.length === 0) return ok([]);
  const tests = wanted.map((type) => FILE_TESTS[type]).join(" && ");
  return ok([
    "set -- {files}",
    `for file do shift; if ${tests}; then set -- "$@" "$file"; fi; done`,
    "[ $# -gt 0 ] || exit 0",
  ]);
}

/** Lefthook expands `$NAME` in a value and nothing else. A check's `env` expands nothing. */
export function environmentOf(given: Fields): { env: Record<string, string>; lines: string[] } {
  const env: Record<string, string> = {};
  const lines: string[] = [];
  for (const [name, value] of Object.entries(given)) {
    const parts = String(value ?? "").split(/(\$[A-Za-z_]\w*|\$\{[A-Za-z_]\w*\})/);
    const words = parts.map((part, at) => (at % 2 === 1 ? `"${part}"` : part && shellWord(part)));
    if (parts.length === 1) env[name] = parts.join("");
    else lines.push(`export ${shellWord(name)}=${words.join("")}`);
  }
  return { env, lines };
}
