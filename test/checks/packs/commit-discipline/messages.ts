import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { repoWith } from "../../../support/checks.js";

export function disciplinedRepo({ options = true, packs = {}, checks = {}, ...rest } = {}) {
  return repoWith(checks, { ...rest, config: { packs: { "commit-discipline": options, ...packs } } });
}

/** Runs the commit-msg checks on what is staged. `found` holds the findings of them all. */
export async function judgePending(repo, message, env = {}) {
  const file = join(repo.sandbox, "message");
  writeFileSync(file, message);
  const result = await repo.check("--all", "--local", "--message-file", file, { env });
  return { ...result, found: result.checks.flatMap(({ errors }) => errors) };
}

let serial = 0;

/** A sound subject and a WHY of its own, followed by these trailers. */
export function withTrailers(...trailers) {
  return `Keep the basket\n\nShoppers lost basket ${serial++} to an expired session,\nand left.\n\n${trailers.join("\n")}\n`;
}

export const NO_RED = "Red-then-green: n/a (nothing could fail first)";

/** A message that passes in a repository with `test/old.test.ts`, but for these trailers. `null` leaves one out. */
export function full(changes = {}) {
  const trailers = {
    Slice: "session store + spec",
    Tests: "test/old.test.ts",
    "Red-then-green": "n/a (nothing could fail first)",
    Verified: "operator-confirmed",
    ...changes,
  };
  return withTrailers(
    ...Object.entries(trailers).flatMap(([key, value]) => (value === null ? [] : `${key}: ${value}`)),
  );
}

/** Text that no other commit has. */
export const lines = (count) => Array.from({ length: count }, () => `line ${serial++}\n`).join("");
