import { anchored } from "./anchors.js";
import { type Body, isBlank, isCode, type Line } from "./parse.js";
import { wording } from "./sections.js";

interface PremiseBullet {
  line: Line;
  /** What follows the bullet's mark, exactly as written. */
  text: string;
}

const OPENER = /^(?:#{1,6} )?premise ?:?(?: #+)?$/;
const BULLET = /^\s*[-*](?:\s|$)/;

/** The bullets of every Premise block. Inside a `PREMISE` anchor they need no opening line. */
export function premiseBullets(body: Body): PremiseBullet[] {
  const region = anchored(body, "PREMISE");
  const bullets: PremiseBullet[] = [];
  let state: "outside" | "opened" | "listing" = region === undefined ? "outside" : "opened";
  for (const line of region ?? body.lines) {
    const mark = state === "outside" || line.kind === "divider" ? null : BULLET.exec(line.prose);
    if (mark !== null) {
      bullets.push({ line, text: line.text.slice(mark[0].length) });
      state = "listing";
    } else if (OPENER.test(wording(line.plain))) state = "opened";
    else if (state === "listing" || !isSpacing(line)) state = "outside";
  }
  return bullets;
}

/** Lines that read like a pin, at or right below the word Premise, and that no block takes in. */
export function strayPins(body: Body): Line[] {
  const taken = new Set(premiseBullets(body).map(({ line }) => line));
  let near = false;
  return (anchored(body, "PREMISE") ?? body.lines).filter((line) => {
    const opens = /^(?:#{1,6} )?premises? ?(?::|$)/.test(wording(line.plain));
    const stray = (near || opens) && !taken.has(line) && / (?:contains|absent|sha256):/.test(line.text);
    near = opens || (near && (stray || taken.has(line) || isBlank(line.text)));
    return stray;
  });
}

function isSpacing(line: Line): boolean {
  return line.kind === "underline" || (isBlank(line.prose) && !isCode(line));
}
