import { failure, type Outcome, ok } from "../../kit/index.js";
import { composed } from "../composed.js";
import type { Body, Line } from "./parse.js";
import { issueSection } from "./sections.js";

/** Each entry is a folder with no final `/**`, or `*` for the files at the root, or `**` for every file. */
export interface Surface {
  in: string[];
  out: string[];
}

type Side = keyof Surface;

const LABEL = /^\s*([*_]{0,3})(in|out)(?:\1 ?:| ?:\1)/i;
const EXTENSION = /[^/]\.[a-z][a-z\d]*$/i;
const EXAMPLES = { in: "`in: src/billing, docs`", out: "`out: src/billing/legacy`, or `out: none`" };

/** The lists under `## Surface`, or `undefined` with no such heading. Fails with `surface-invalid`. */
export function parseSurface(body: Body): Outcome<Surface> | undefined {
  const lines = issueSection(body, "surface");
  if (lines === undefined) return undefined;
  const surface: Surface = { in: [], out: [] };
  for (const { side, list } of lists(lines)) {
    for (const written of list.split(",").map((item) => item.replace(/`|\\(?=[*_])/g, "").trim())) {
      if (written === "") continue;
      const entry = parseEntry(written);
      if (!entry.ok) return entry;
      surface[side].push(entry.value);
    }
  }
  const empty = (["in", "out"] as const).find((side) => surface[side].length === 0);
  if (empty === undefined) return ok(surface);
  return invalid(
    `The Surface section has no \`${empty}:\` line that lists a folder.`,
    `Add one outside any code block, with the folders on the same line, such as ${EXAMPLES[empty]}.`,
  );
}

/** Whether the path of a file lies beneath an entry of a parsed Surface. */
export function covers(entry: string, path: string): boolean {
  if (entry === "**") return true;
  if (entry === "*") return !path.includes("/");
  const [wanted, names] = [composed(entry).split("/"), composed(path).split("/")];
  // A submodule, a symlink and a file such as `Makefile` have the very path of their entry.
  return (
    names.length >= wanted.length && wanted.every((name, index) => name === "*" || name === names[index])
  );
}

/** A list that ends in a comma goes on in the next line. */
function lists(lines: readonly Line[]): { side: Side; list: string }[] {
  const found: { side: Side; list: string }[] = [];
  let unfinished: Side | undefined;
  for (const line of lines) {
    const [label = "", , name] = LABEL.exec(line.plain.slice(line.contentAt)) ?? [];
    const labelled = name?.toLowerCase() === "in" ? "in" : "out";
    const carried: Side | undefined = line.continues ? unfinished : undefined;
    const side: Side | undefined = name === undefined ? carried : labelled;
    const list = line.prose.slice(line.contentAt + label.length).trim();
    if (side !== undefined) found.push({ side, list });
    unfinished = list.endsWith(",") ? side : undefined;
  }
  return found;
}

function parseEntry(written: string): Outcome<string> {
  if (/^(?:\.?\/)?\*$/.test(written)) return ok("*");
  const whole = written.replace(/(?:(?:^|\/)\*\*\/\*|(?:^|\/)\*\*|\/\*)\/?$/, "/");
  const names = whole.split("/").filter((name) => name !== "" && name !== ".");
  if (names.length === 0) return ok("**");
  if (EXTENSION.test(whole)) {
    return invalid(
      `The Surface entry \`${written}\` names a file, not a folder.`,
      "List its folder instead, or `*` for a file at the root. End a folder whose name has a dot with `/`.",
    );
  }
  if (names.some((name) => name === ".." || name.includes("\\") || (name !== "*" && name.includes("*")))) {
    return invalid(
      `The Surface entry \`${written}\` is not a folder of the repository.`,
      "Write its path from the root, with `/` between the names. A `*` may stand for one whole name.",
    );
  }
  // `*/**` must not turn into the lone `*`, which means the opposite.
  return ok(names.join("/") === "*" ? "*/*" : names.join("/"));
}

function invalid(message: string, hint: string): Outcome<never> {
  return failure("surface-invalid", message, hint);
}
