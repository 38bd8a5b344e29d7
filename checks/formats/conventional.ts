/** The first line of a Conventional Commit: `type(scope)!: subject`. */
interface ConventionalHeader {
  type: string;
  scope?: string;
  breaking: boolean;
  subject: string;
}

export const CONVENTIONAL_TYPES: readonly string[] = [
  ...["build", "chore", "ci", "docs", "feat", "fix"],
  ...["perf", "refactor", "revert", "style", "test"],
];

export function parseConventionalHeader(line: string): ConventionalHeader | undefined {
  const [, type, scope, mark, subject] = /^(\w+)(?:\(([^()]+)\))?(!)?: (\S.*)$/.exec(line) ?? [];
  return type === undefined || subject === undefined
    ? undefined
    : { type, scope, breaking: mark === "!", subject };
}
