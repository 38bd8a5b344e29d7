// The repository's pull request template, and what it asks of an author.
import {
  type Body,
  type Heading,
  headings,
  type Line,
  linesUnder,
  wording,
} from "../../formats/body/index.js";
import { bodyTooLarge, MAX_BYTES } from "../../formats/body/limits.js";
import { composed } from "../../formats/composed.js";
import { utf8Text } from "../../formats/utf8.js";
import { CannotJudge, type CheckContext, touchedPaths } from "../../kit/index.js";

/** The templates that a forge fills in unasked, best first. Their names may be in any letter case. */
const TEMPLATES = [
  /^\.github\/pull_request_template(\.md|\.txt)?$/i,
  /^pull_request_template(\.md|\.txt)?$/i,
  /^docs\/pull_request_template(\.md|\.txt)?$/i,
  /^\.gitlab\/merge_request_templates\/default\.md$/i,
];
const OPTIONAL = /\b(optional|if (any|applicable|appropriate|relevant|needed))\b/;
/** A prompt that merely ends in "if any" speaks of a detail, and not of its section. */
const OPTIONAL_PROMPT =
  /^(optional|if (applicable|appropriate|relevant))\b|\b(delete|remove|skip|omit) this section|\bsection (is optional|(can|may) be (left )?(blank|empty))/;
const ASKS_NOTHING = /^((pull request|merge request|pr)( template)?$|thanks\b|thank you\b|$)/;
const ASKS_ITSELF = /^(description|summary):?$|\?$/;

/** The base's, which is what the forge gave the author, and which the change cannot take away. */
export async function templateOf(context: CheckContext<unknown>): Promise<string> {
  const near = await context.list(["/*", "/.github/*", "/docs/*", "/.gitlab/merge_request_templates/*"]);
  const known = [...near, ...touchedPaths(context.whole.changed ?? [])];
  const locate = context.base === undefined ? context.locate : context.locateInBase;
  for (const path of TEMPLATES.flatMap((name) => known.filter((one) => name.test(one)))) {
    const location = await locate(path);
    if (location.kind === "file")
      return templateText(path, await context.blob(location.entry.blob, MAX_BYTES + 1));
  }
  return "";
}

function templateText(path: string, bytes: Uint8Array): string {
  if (bytes.length > MAX_BYTES) throw new CannotJudge(bodyTooLarge(path).problem);
  const text = utf8Text(bytes);
  if (text !== undefined) return text;
  throw new CannotJudge({
    code: "pr-template-not-utf8",
    message: `${path} is not UTF-8 text, so its sections are unknown.`,
    hint: "Save it as UTF-8. It is read from the base branch, so merge that change first.",
  });
}

/** The titles of the sections that must be filled in. */
export function askedIn({ lines }: Body): string[] {
  const all = headings(lines);
  let optionalBelow = Infinity;
  return all.flatMap((heading, at) => {
    const prompt = wordsOf(
      promptOf(lines, heading)
        .map(({ text }) => text)
        .join(" "),
    );
    const optional = OPTIONAL.test(wordsOf(heading.line.text));
    const groups = (all[at + 1]?.level ?? 0) > heading.level;
    const asks = !groups || (prompt !== "" && ASKS_ITSELF.test(heading.title));
    if (heading.level <= optionalBelow) optionalBelow = optional ? heading.level : Infinity;
    const title = heading.line.prose.replace(/^\s*#+|\s#+\s*$/g, "").trim();
    const excused =
      optionalBelow !== Infinity || OPTIONAL_PROMPT.test(prompt) || ASKS_NOTHING.test(keyOf(title));
    return asks && !excused ? [title] : [];
  });
}

/** The lines from a heading to the next one of any level. */
export function promptOf(lines: readonly Line[], { line }: Heading): Line[] {
  return linesUnder(lines, { line, level: Infinity });
}

/** A title's words alone, without a leading number, emoji codes and the addresses of links. */
export function keyOf(title: string): string {
  return wordsOf(title.replace(/\]\([^()]*\)|(?<!\w):[\w+-]+:/g, " ").replace(/[*_]/g, "")).replace(
    /^\d+ /,
    "",
  );
}

export function wordsOf(text: string): string {
  return wording(composed(text).replace(/[^\p{L}\p{N}]+/gu, " "));
}
