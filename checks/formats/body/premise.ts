import { anchored } from "./anchors.js";
import { type Body, isBlank, isCode, type Line } from "./parse.js";
import { wording } from "./sections.js";

export interface PremiseBullet {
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

function isSpacing(line: Line): boolean {
  return line.kind === "underline" || (isBlank(line.prose) && !isCode(line));
}
