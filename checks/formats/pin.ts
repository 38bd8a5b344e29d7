import { type Candidate, failure, type Outcome, ok, type Problem } from "../kit/index.js";
import { composed, spellings } from "./composed.js";

const KINDS = ["contains", "absent", "sha256"] as const;

/** A fact about one file. */
export interface Pin {
  path: string;
  kind: (typeof KINDS)[number];
  value: string;
}

export type PinProblem = Problem & { code: "pin-false" | "pin-no-file" | "pin-outside" };

const PIN_FORMS = "`<path> contains: <text>`, `<path> absent: <text>` or `<path> sha256: <64 hex digits>`";

/** Reads `<path> <kind>: <value>`. Fails with `pin-invalid`. */
export function parsePin(text: string): Outcome<Pin> {
  const [, path, word, rest = ""] = /^(\S+)\s+([^\s:]+):(.*)$/s.exec(text.trim()) ?? [];
  if (path === undefined || word === undefined) return invalid("is not a path, a kind and a value");
  const kind = KINDS.find((known) => known === word.toLowerCase());
  if (kind === undefined) return invalid(`has the unknown kind "${word}"`);
  const value = rest.trim();
  if (value === "") return invalid("has no value");
  if (kind === "sha256" && !/^[\da-f]{64}$/i.test(value))
    return invalid("has a hash that is not 64 hex digits");
  return ok({ path, kind, value });
}

function invalid(fault: string): Outcome<Pin> {
  return failure("pin-invalid", `The pin ${fault}.`, `Write it as ${PIN_FORMS}, with no space in the path.`);
}

/** Why the pin does not hold in the candidate, or `undefined` when it does. */
export async function testPin(
  { path: typed, kind, value }: Pin,
  candidate: Pick<Candidate, "locate" | "read" | "blob">,
): Promise<PinProblem | undefined> {
  let [path, location] = [typed, await candidate.locate(typed)];
  for (const other of location.kind === "missing" ? spellings(typed).slice(1) : []) {
    const there = await candidate.locate(other);
    if (there.kind !== "missing") [path, location] = [other, there];
  }
  if (location.kind === "outside") {
    return {
      code: "pin-outside",
      message: `${path} is absolute or leads out of the repository, so it was not read.`,
      hint: "Pin a file inside the repository by its path from the root, or remove the pin.",
    };
  }
  if (location.kind !== "file") {
    return {
      code: "pin-no-file",
      message: `${path} is ${location.kind === "missing" ? "not in the change's tree" : `a ${location.kind}, not a file`}.`,
      hint: "Commit the file, pin a tracked one by its path from the root (without backticks), or remove the pin.",
    };
  }
  if (kind === "sha256") {
    const { createHash } = await import("node:crypto");
    const hash = createHash("sha256")
      .update(await candidate.blob(location.entry.blob))
      .digest("hex");
    if (hash === value.toLowerCase()) return undefined;
    return {
      code: "pin-false",
      message: `${path} has the SHA-256 hash ${hash}, not the pinned one.`,
      hint: `Restore ${path}, or if it was meant to change, pin ${hash} instead.`,
    };
  }
  const text = (await candidate.read(path)) ?? "";
  const found =
    text.includes(value) || (/\P{ASCII}/u.test(value) && composed(text).includes(composed(value)));
  if (found === (kind === "contains")) return undefined;
  return {
    code: "pin-false",
    message: `${path} ${found ? "contains" : "does not contain"} "${value}".`,
    hint: `${found ? "Take that text out of" : "Put that text in"} ${path} and commit it, or correct the pin.`,
  };
}
