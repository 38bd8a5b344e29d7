import { spansFor } from "./languages.js";
import { COMMENT, classify, PLAIN } from "./scan.js";

/** JavaScript and TypeScript. */
export const SCRIPT_GLOB = "*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}";

export interface Script {
  inComment(at: number): boolean;
  /** Neither in a comment nor in a string, a template or a regular expression. */
  inCode(at: number): boolean;
  /** With spaces in place of comments, so every position and line stays where it was. */
  withoutComments(): string;
}

export function readScript(text: string): Script {
  const kinds = classify(text, spansFor("script.js", text));
  return {
    inComment: (at) => kinds[at] === COMMENT,
    inCode: (at) => kinds[at] === PLAIN,
    withoutComments() {
      const parts: string[] = [];
      let end = 0;
      for (let start = kinds.indexOf(COMMENT); start !== -1; start = kinds.indexOf(COMMENT, end)) {
        parts.push(text.slice(end, start));
        for (end = start; kinds[end] === COMMENT; ) end++;
        parts.push(text.slice(start, end).replace(/[^\n]/g, " "));
      }
      return parts.join("") + text.slice(end);
    },
  };
}
