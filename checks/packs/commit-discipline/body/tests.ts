// The trailers `Tests` and `Red-then-green`.

import { composed, spellings } from "../../../formats/composed.js";
import { counted, isRegularFile, shortList } from "../../../kit/index.js";
import { contentsOf, MIB, MOST_TEXT_BYTES } from "../../hygiene/files.js";
import { declares, MOST_NAME_LENGTH } from "../declarations.js";
import { lengthOf, quoted, trailer } from "../reading.js";
import { type Fault, fault } from "./codes.js";
import { type Context, deltaPaths, type Entry, endsInOneOf, naReason, plainPath } from "./terms.js";

export async function testsFaults(context: Context, entry: Entry): Promise<Fault[]> {
  const { specExtensions } = context.options;
  const value = trailer(entry, "Tests");
  if (value === undefined) return [fault("missing-tests", "The message has no Tests trailer.")];
  const paths = new Set(value.split(",").map((item) => plainPath(item.split("#", 1)[0] ?? "")));
  paths.delete("");
  if (![...paths].some((path) => endsInOneOf(path, specExtensions))) {
    const endings = `A spec ends in one of: ${specExtensions.join(" ")}`;
    return [fault("missing-tests", `Tests names no spec: ${quoted(value)}.`, endings)];
  }
  const { parent } = entry.message;
  const touched = deltaPaths(entry);
  const others = [...paths].filter((path) => !touched.has(path));
  const inParent = async (path: string): Promise<boolean> => {
    if (parent === undefined) return false;
    const places = await Promise.all(spellings(path).map((name) => context.locateIn(parent, name)));
    return places.some(({ kind }) => kind === "file");
  };
  const known = await Promise.all(others.map(inParent));
  const lost = others.filter((_, at) => !known[at]).map(quoted);
  return lost.length === 0
    ? []
    : [fault("tests-path-not-found", `Tests names no such file: ${shortList(lost)}.`)];
}

/** That a spec declares a test, which only its content can bear out. */
interface Claim {
  entry: Entry;
  path: string;
  line: number;
  name: string;
}

export async function redThenGreenFaults(
  context: Context,
  entries: readonly Entry[],
): Promise<Map<Entry, Fault>> {
  const faults = new Map<Entry, Fault>();
  const claims: Claim[] = [];
  for (const entry of entries) {
    const read = readClaim(context, entry);
    if (read && "code" in read) faults.set(entry, read);
    else if (read) claims.push(read);
  }
  const blobs = await Promise.all(claims.map((claim) => blobOf(context, claim)));
  const files = claims.flatMap((claim, at) => {
    const blob = blobs[at];
    if (blob === undefined) faults.set(claim.entry, outOfRange(claim, 0));
    return blob === undefined ? [] : [{ ...claim, blob }];
  });
  for await (const { file, text = "", tooLarge } of contentsOf(context, files)) {
    const found = tooLarge ? unread(file) : weigh(context, file, text);
    if (found) faults.set(file.entry, found);
  }
  return faults;
}

function readClaim({ options }: Context, entry: Entry): Claim | Fault | undefined {
  const value = trailer(entry, "Red-then-green");
  const missing = (message: string): Fault => fault("missing-red-then-green", message);
  if (value === undefined) return missing("The message has no Red-then-green trailer.");
  if (value === "yes")
    return fault("red-then-green-bare-yes", 'Red-then-green says "yes", which nobody can check.');
  const reason = naReason(value);
  if (reason !== undefined && lengthOf(reason) >= options.reasonMin) return undefined;
  if (reason !== undefined || value === "n/a")
    return missing(`An n/a in Red-then-green needs a reason of ${options.reasonMin} characters or more.`);

  const colon = value.indexOf(":");
  const path = plainPath(colon === -1 ? value : value.slice(0, colon));
  if (!endsInOneOf(path, options.specExtensions))
    return missing(`Red-then-green names no spec: ${quoted(value)}.`);
  if (!deltaPaths(entry).has(path))
    return fault("red-then-green-path-not-in-staged", `The commit does not touch ${quoted(path)}.`);
  if (colon === -1) return undefined;
  const [, line, name] = /^(\d+)\s+#\s+(\S.*)$/s.exec(value.slice(colon + 1)) ?? [];
  return name === undefined || Number(line) < 1
    ? missing(`Red-then-green has no line and test name after its colon: ${quoted(value)}.`)
    : { entry, path, line: Number(line), name };
}

async function blobOf(context: Context, { entry, path }: Claim): Promise<string | undefined> {
  const change = entry.changes.find((one) => composed(one.path) === path);
  if (change?.blob === undefined || isRegularFile(change)) return change?.blob;
  const { commit } = entry.message;
  const target = await (commit ? context.locateIn(commit.id, change.path) : context.locate(change.path));
  return target.kind === "file" ? target.entry.blob : undefined;
}

function weigh({ options }: Context, claim: Claim, text: string): Fault | undefined {
  const { path, name, line } = claim;
  const lines = text.split("\n").length - (text === "" || text.endsWith("\n") ? 1 : 0);
  if (lines < line) return outOfRange(claim, lines);
  if (declares(composed(text), name, options.testPatterns)) return undefined;
  const more =
    name.length > MOST_NAME_LENGTH
      ? `For a name of over ${MOST_NAME_LENGTH} characters, give the path alone.`
      : "";
  return fault(
    "red-then-green-test-not-found",
    `${quoted(path)} declares no test named ${quoted(name)}.`,
    more,
  );
}

function outOfRange({ path, line }: Claim, lines: number): Fault {
  const message = `Red-then-green names line ${line}, but ${quoted(path)} has ${counted(lines, "line")}.`;
  return fault("red-then-green-line-out-of-range", message);
}

function unread({ path }: Claim): Fault {
  return {
    code: "too-large-to-read",
    severity: "warning",
    message: `${quoted(path)} is over ${MOST_TEXT_BYTES / MIB} MiB, so the test was not looked for.`,
    hint: "Give Red-then-green the path alone.",
  };
}
