export type PackageManager = "npm" | "pnpm" | "yarn-classic" | "yarn" | "bun";

/** The lockfiles of `package.json`, and who writes each. Where a folder has several, the first one counts. */
export const LOCKFILES: Readonly<Record<string, PackageManager>> = {
  "pnpm-lock.yaml": "pnpm",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "yarn.lock": "yarn",
  "npm-shrinkwrap.json": "npm",
  "package-lock.json": "npm",
};

/** Reads the field `packageManager`. */
export function declaredManager(field: unknown): { name?: string; major?: string } {
  const [, name, major] = /^(npm|pnpm|yarn|bun)@(\d+)/.exec(String(field)) ?? [];
  return { name, major };
}

/** For any language. */
export function isLockfile(path: string): boolean {
  const byEnding = /\.(?:lock|lockb|lockfile)$|[.-]lock\.(?:json|ya?ml|hcl|toml)$/;
  const byName = /(?:^|\/)(?:npm-shrinkwrap\.json|go\.sum|go\.work\.sum|Package\.resolved|pylock\.toml)$/;
  return byEnding.test(path) || byName.test(path);
}

/** What a lockfile of Yarn 1 holds, as `name@range`: its entries, and those of them that another entry needs. */
export function classicYarnLock(text: string): { entries: Set<string>; needed: Set<string> } {
  const [entries, needed] = [new Set<string>(), new Set<string>()];
  for (const line of text.replaceAll('"', "").split("\n")) {
    if (/^[^\s#]/.test(line)) for (const entry of line.trimEnd().slice(0, -1).split(", ")) entries.add(entry);
    else if (line.startsWith("    ")) needed.add(line.trim().replace(" ", "@"));
  }
  return { entries, needed };
}
