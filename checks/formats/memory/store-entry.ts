// One file of the memory store: YAML front matter, then the text.
import { posix } from "node:path";
import { failure, type Outcome, ok } from "../../kit/index.js";
import { withLf } from "../body/line-ends.js";
import { isFields } from "../json.js";
import { utf8Text } from "../utf8.js";

export const ENTRY_TYPES = ["practice", "gotcha", "process"] as const;
export const MOST_ENTRY_BYTES: number = 1024 * 1024;
export const MOST_FRONT_MATTER_BYTES: number = 64 * 1024;

export interface StoreEntry {
  name: string;
  description: string;
  type: (typeof ENTRY_TYPES)[number];
  origin?: string;
  /** From the repository's root, as git spells them. */
  paths: string[];
  body: string;
}

export function isEntryName(name: string): boolean {
  return name.length <= 200 && /^[a-z0-9]+(-[a-z0-9]+)*$/.test(name) && name !== "readme";
}

/** Whether a file directly in the store's folder is meant as an entry. */
export function isEntryFile(fileName: string): boolean {
  return /^[^./][^/]*\.md$/i.test(fileName) && fileName.toLowerCase() !== "readme.md";
}

export function readmeAmong(fileNames: readonly string[]): string {
  return fileNames.find((name) => name.toLowerCase() === "readme.md") ?? "README.md";
}

export function entryPath(given: string): string {
  return posix.join(".", given.trim()).replace(/(?<=.)\/$/, "");
}

/** A word processor or a web page may put one there, and YAML would take it for part of the key. */
const ODD_SPACE_AFTER_KEY = /^(\w+:)\p{Zs}/gmu;

const EXAMPLE = "between two --- lines, with name, description and type";
const bad = (message: string, hint: string): Outcome<never> => failure("bad-front-matter", message, hint);

export async function parseEntry(content: Uint8Array): Promise<Outcome<StoreEntry>> {
  if (content.length > MOST_ENTRY_BYTES) return bad("The entry is over 1 MiB.", "Keep one fact in it.");
  const saved = utf8Text(content);
  if (saved === undefined) return bad("The entry is not UTF-8 text.", "Save it as UTF-8.");
  const text = withLf(saved).trimStart();
  const [opening, closing] = text.matchAll(/^---[ \t]*$/gm);
  if (opening === undefined) return bad("The entry has no front matter.", `Start it with YAML ${EXAMPLE}.`);
  if (opening.index > 0)
    return bad("Text stands above the front matter.", "Move it, a title too, below the second --- line.");
  if (closing === undefined) return bad("The front matter has no end.", "Close it with a --- line.");
  const fields = await readFields(
    text.slice(opening[0].length, closing.index).replace(ODD_SPACE_AFTER_KEY, "$1 "),
  );
  if (!fields.ok) return fields;
  const body = text.slice(closing.index + closing[0].length).replace(/^\s*\n/, "");
  return entryOf(fields.value, body.trimEnd());
}

async function readFields(source: string): Promise<Outcome<Map<string, unknown>>> {
  if (source.length > MOST_FRONT_MATTER_BYTES)
    return bad("The front matter is over 64 KiB.", "Move the long text below it.");
  const { parse } = await import("yaml");
  try {
    // Every value is a text, so that a hash such as 1234e56 stays one.
    const value: unknown = parse(source, { schema: "failsafe", logLevel: "error", prettyErrors: false });
    if (!isFields(value)) return bad("The front matter has no keys.", `Write YAML ${EXAMPLE}.`);
    const fields = new Map(Object.entries(value).map(([key, item]) => [key.toLowerCase(), item]));
    if (fields.size === Object.keys(value).length) return ok(fields);
    return bad("The front matter has a key twice, in other letter case.", "Remove one of them.");
  } catch (error) {
    const { code, message: cause } = Object(error);
    if (error instanceof RangeError || code === "RESOURCE_EXHAUSTION")
      return bad("The front matter is nested too deeply.", "Give each key a text, and paths a list of them.");
    return bad(
      `The front matter is not valid YAML: ${cause}.`,
      "Correct it. A value that holds a colon and a space needs quotes.",
    );
  }
}

/** The one fault of an entry that a later Vinaya may find sound. */
export const OTHER_SCHEMA = "The entry's schema is not 1.";

function entryOf(fields: ReadonlyMap<string, unknown>, body: string): Outcome<StoreEntry> {
  const textOf = (key: string): string => {
    const value = fields.get(key);
    return typeof value === "string" ? value.trim() : "";
  };
  if (fields.has("schema") && textOf("schema") !== "1")
    return bad(OTHER_SCHEMA, "Upgrade Vinaya if a newer one wrote it, or set schema to 1.");
  const missing = ["name", "description", "type"].filter((key) => textOf(key) === "");
  if (missing.length > 0)
    return bad(`The front matter has no text for ${missing.join(" or ")}.`, `Write YAML ${EXAMPLE}.`);

  const [name, description] = [textOf("name"), textOf("description")];
  const type = ENTRY_TYPES.find((known) => known === textOf("type").toLowerCase());
  const paths = [fields.get("paths") || []].flat();
  if (!isEntryName(name))
    return bad(
      "The name is not in kebab case.",
      "Use lower-case words and hyphens, as in retry-with-jitter.",
    );
  if (/[\r\n]/.test(description)) return bad("The description has several lines.", "Make it one line.");
  if (type === undefined) return bad("The type is unknown.", `Make it one of ${ENTRY_TYPES.join(", ")}.`);
  if (!paths.every((path) => typeof path === "string"))
    return bad("paths is not a list of files and folders.", "Write it as: paths: [src/queue]");
  const origin = textOf("origin") || undefined;
  return ok({ name, description, type, origin, paths: paths.map(entryPath), body });
}

export async function renderEntry({ body, paths, ...fields }: StoreEntry): Promise<string> {
  const { stringify } = await import("yaml");
  const all = { ...fields, paths: paths.length > 0 ? paths : undefined, schema: 1 };
  return `---\n${stringify(all, { lineWidth: 0, blockQuote: false })}---\n\n${body}\n`;
}
