import { CannotJudge, type Comment } from "../kit/index.js";
import { type Line, parseBody, wording } from "./body/index.js";

export const REVIEWS = {
  code: { clean: "APPROVE", negative: "REQUEST CHANGES", stem: /^(?:approv|request|changes)/ },
  security: { clean: "PASS", negative: "FAIL", stem: /^(?:pass|fail)/ },
} as const;

export type Review = keyof typeof REVIEWS;

/** `unclear` finishes the sentence "It does not count, because …". */
type Verdict = { clean: boolean; head: string } | { unclear: string };

const TOP_LINES = 5;

interface Stated {
  top: boolean;
  /** In lower case, without emphasis. */
  value: string;
}

/** What a comment says for one kind of review, whoever wrote it. `undefined` when it says nothing. */
export function verdictIn(
  { body, edited }: Pick<Comment, "body" | "edited">,
  review: Review,
): Verdict | undefined {
  if (!/verdict[*_\s]{0,4}:/i.test(body)) return undefined;
  const lines = linesOf(body);
  if (lines === undefined) return { unclear: "it is too large or too deeply nested to be read" };
  const heads = stated(lines, "judged head");
  // An unknown word over a judged head may be a refusal, of either kind.
  const isUnknown = (value: string): boolean =>
    heads.length > 0 && !Object.values(REVIEWS).some(({ stem }) => stem.test(value));
  const { clean, negative, stem } = REVIEWS[review];
  const verdicts = stated(lines, "verdict").filter(({ value }) => stem.test(value) || isUnknown(value));
  const [verdict] = verdicts;
  if (verdict === undefined) return undefined;

  const word = verdict.value.toUpperCase();
  if (edited) return { unclear: "it was edited" };
  if (!verdict.top) return { unclear: "its `VERDICT:` line is not among its first five" };
  if (word !== clean && word !== negative)
    return { unclear: `it says neither just ${clean} nor ${negative}` };
  if (differ(verdicts)) return { unclear: "it holds verdicts that differ" };
  const [head] = heads;
  if (!head?.top) return { unclear: "it has no `Judged head:` line among its first five" };
  if (differ(heads)) return { unclear: "it names more than one head" };
  if (!/^(?:[\da-f]{40}|[\da-f]{64})$/.test(head.value))
    return { unclear: "its judged head is no full commit id" };
  return { clean: word === clean, head: head.value };
}

function linesOf(text: string): readonly Line[] | undefined {
  try {
    return parseBody(text).lines;
  } catch (error) {
    if (error instanceof CannotJudge) return undefined;
    throw error;
  }
}

/** The lines that start with `label:`. Right below a quote or a list, a line with no mark is the writer's own. */
function stated(lines: readonly Line[], label: string): Stated[] {
  const start = new RegExp(`^${label} ?:`);
  return lines.flatMap(({ kind, depth, contentAt, plain, prose, number }) => {
    if (kind !== "text" || (depth > 0 && contentAt > 0) || !start.test(wording(plain))) return [];
    const value = wording(prose.replaceAll("`", "").replace(/(?<=\p{L})[_-](?=\p{L})/gu, " "))
      .replace(start, "")
      .replace(/^[^\p{L}\p{N}~]+/u, "");
    // A full stop or an emoji changes nothing. A question mark does.
    const end = [...value].findLastIndex((character) => /[\p{L}\p{N}?]/u.test(character)) + 1;
    return [{ top: number <= TOP_LINES, value: [...value].slice(0, end).join("") }];
  });
}

function differ(lines: readonly Stated[]): boolean {
  return new Set(lines.map(({ value }) => value)).size > 1;
}
