// What ends a body: the Memory section, and the trailers that a squash takes into history.
import { type Body, isBlank, type Line } from "./parse.js";
import { headings } from "./sections.js";

const TRAILER = /^[A-Za-z][\w-]*:(?!\/\/)\s*\S/;
/** A last paragraph such as `Tier: 1` has the form of trailers too, so a footer needs one of these keys. */
const FOOTER_KEY = /^(?:decision|learning|gotcha|related|supersedes|[a-z-]+-by):/i;

export function memoryHeading({ lines }: Body): Line | undefined {
  return headings(lines).find(
    ({ line, level, title }) => level === 2 && title === "memory" && line.depth === 0,
  )?.line;
}

/** Each run of trailers that opens a paragraph, wherever it stands. */
export function footers({ lines }: Body): Line[][] {
  const runs: Line[][] = [];
  let open: Line[] | undefined;
  for (const [at, line] of lines.entries()) {
    const isTrailer = line.kind === "text" && TRAILER.test(line.text);
    const isFold = /^[ \t]\s*\S/.test(line.text) && line.kind !== "fence-open" && line.kind !== "comment";
    if (open && (isTrailer || isFold)) open.push(line);
    else {
      open = isTrailer && isBlank(lines[at - 1]?.text ?? "") ? [line] : undefined;
      if (open) runs.push(open);
    }
  }
  return runs.filter((run) => run.some(({ text }) => FOOTER_KEY.test(text)));
}

/** The footer that nothing follows. */
export function finalFooter(body: Body): Line[] | undefined {
  const last = footers(body).at(-1);
  return last?.at(-1) === body.lines.findLast(({ text }) => !isBlank(text)) ? last : undefined;
}
