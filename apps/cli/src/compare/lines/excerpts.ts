// Lines that surround a finding and are none: quoted source, stack frames, and the titles of test suites.
// They change with the code around a fault, while the fault stays the same.
import { reportsPass } from "./chatter.js";

/** A line without its margin, and with each run of blanks as one space. */
export interface Row {
  indent: number;
  text: string;
}

const GUTTER = /^(?:> )?(?:\d{1,7} ){0,2}\d{0,7}[|│]/;
const SUGGESTED_EDIT = /^(?:\d+ )?[+-](?: |$)/;
const HELP = /^(?:= )?help: /;
/** Only quoted source has one of these. Without one, lines with a gutter are a table of findings. */
const POINTER = /^[|│](?:$|[ |_/]*[\^~])|^│[ +-]+$|^> \d|^\d+ \d+ │|^\d+ │ [+-] /;
const UNDERLINE = /^[~^]+$/;
const PLACE = /\.\w{1,12}[:(]\d/;
const FRAME =
  /^(?:at |❯ ).*(?::\d+\)?|<anonymous>\)?)(?: \{)?$|^(?:async |new )?\S+ \((?:\S+:\d+|<anonymous>)\)$|^node:\S+$/;

export function withoutExcerpts(rows: readonly Row[]): Row[] {
  const dropped = new Set([...quotedSource(rows), ...suiteTitles(rows)]);
  return rows.filter((row, at) => {
    const underlined = UNDERLINE.test(rows[at + 1]?.text ?? "") && !PLACE.test(row.text);
    // npm opens with the script's name and then its command.
    const banner = row.text.startsWith("> ") && [row, rows[at - 1]].some((one) => isBanner(one?.text));
    return !dropped.has(row) && !underlined && !banner && !(row.indent > 0 && FRAME.test(row.text));
  });
}

function isBanner(text = ""): boolean {
  return /^> @?[\w./-]+@[\w.-]* \S/.test(text);
}

function quotedSource(rows: readonly Row[]): Row[] {
  const blocks: Row[][] = [];
  let open: Row[] | undefined;
  for (const row of rows) {
    if (!GUTTER.test(row.text) && !HELP.test(row.text) && !(open && SUGGESTED_EDIT.test(row.text))) {
      open = undefined;
    } else if (open) open.push(row);
    else {
      open = [row];
      blocks.push(open);
    }
  }
  return blocks.filter((block) => block.some(({ text }) => POINTER.test(text) || HELP.test(text))).flat();
}

/** Jest and Mocha print a suite's name above its tests, whether they pass or not. */
function suiteTitles(rows: readonly Row[]): Row[] {
  const titles: Row[] = [];
  let below: Row | undefined;
  for (const row of rows.toReversed()) {
    const heads =
      below !== undefined &&
      below.indent > row.indent &&
      (below === titles.at(-1) || reportsPass(below.text) || below.text.startsWith("✕ "));
    if (heads && row.indent > 0 && !/^[✕×✖✗❯●]|^not ok|\w[./]\w|error|fail|warn/i.test(row.text))
      titles.push(row);
    below = row;
  }
  return titles;
}
