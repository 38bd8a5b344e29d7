// A line without what differs between two runs that found the same thing.
import { isTotals } from "./chatter.js";

export interface FileNames {
  /** The repository's file that a tool means by this word. */
  find(word: string): string | undefined;
  /** What the branch calls that file. */
  onBranch(path: string): string;
}

interface Wording {
  key: string;
  /** The first file that the line names. */
  file?: string;
  line?: number;
}

const TIMESTAMP = /\d{4}-\d\d-\d\d[T ]\d\d[\d:_.]{0,16}Z?/g;
const DURATION =
  / ?\(?(?<![\w./-])\d{1,9}(?:\.\d{1,9})? ?(?:ms|[µμn]s|s|secs?|seconds?|m)(?![\w/-]|\.\w)\)?/g;
const TEMPORARY = /(?<![\w.])(?:\/private)?\/(?:tmp|var\/folders\/[^\s/]+\/[^\s/]+\/T)\/[^\s/]+/g;
const RULE = /([-=_─━⎯·])\1{2,}/g;
/** Digits within a name stay: `TS2322` is not `TS2345`, and `user1` is not `user2`. */
const NUMBER = /(?<![\p{L}\d_])(?:0x[\da-f]+|(?=[a-f]{0,39}\d)[\da-f]{7,64}(?![\p{L}\d])|\d+)/gu;

export function wordingOf(text: string, names: FileNames): Wording {
  const wording: Wording = { key: "" };
  const named = (word: string): string | undefined => {
    const end = word.search(/:(?![\\/])|\(\d/);
    const name = end === -1 ? word.replace(/[.,;)\]]{1,3}$/, "") : word.slice(0, end);
    const file = /[./]/.test(name) || /^:\d/.test(word.slice(name.length)) ? names.find(name) : undefined;
    if (file === undefined) return undefined;
    const rest = word.slice(name.length);
    if (wording.file === undefined)
      Object.assign(wording, { file, line: Number(/^[:(](\d{1,9})/.exec(rest)?.[1]) || undefined });
    return names.onBranch(file) + rest.replace(NUMBER, "#");
  };
  const steady = text
    .replace(TIMESTAMP, "")
    .replace(DURATION, "")
    .replace(/ ?\([^()]*\)/g, (aside) => (isTotals(aside) ? "" : aside))
    .replace(RULE, "$1");
  // A name with spaces in it can be told from the message only at the start of the line.
  const [, lead = "", rest = steady] = /^(.{1,500}?(?:[:(]\d+|$))(.*)/s.exec(steady) ?? [];
  const opening = named(lead);
  const words = (opening === undefined ? steady : rest).replace(
    /[^\s'"`]+/g,
    (word) => named(word) ?? word.replace(TEMPORARY, "/tmp").replace(NUMBER, "#"),
  );
  wording.key = `${opening ?? ""}${words}`.replace(/(?<=# [a-z]{2,20})s\b/g, "").trim();
  return wording;
}
