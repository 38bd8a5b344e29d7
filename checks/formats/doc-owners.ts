import { posix } from "node:path";
import type { Problem } from "../kit/index.js";

export const DOC_OWNERS_PATH = ".vinaya/doc-owners";

export interface Binding {
  /** Counts from 1. */
  line: number;
  glob: string;
  /** As written, which is how a declaration in a body must name it. */
  pointer: string;
  /** The pointer's path from the repository root, without its anchor. Absent for a URL. */
  doc?: string;
}

export interface DocOwners {
  bindings: Binding[];
  problems: (Problem & { code: "doc-owners-invalid"; line: number })[];
}

/** A field ends at white space, unless it is quoted or a backslash comes before the space. */
const FIELD = /"([^"]+)"(?!\S)|(?:\\ |\S)+/g;

export function parseDocOwners(text: string): DocOwners {
  const owners: DocOwners = { bindings: [], problems: [] };
  for (const [index, content] of text.split(/\r\n?|\n/).entries()) {
    const line = index + 1;
    const [glob, pointer, ...extra] = fieldsOf(content);
    if (glob === undefined) continue;
    const refuse = ({ fault, cure }: Mistake): void => {
      owners.problems.push({
        code: "doc-owners-invalid",
        line,
        message: `Line ${line} of ${DOC_OWNERS_PATH} ${fault}.`,
        hint: `${cure}, or start the line with # to make it a comment.`,
      });
    };
    if (pointer === undefined) {
      refuse({ fault: `names no doc for ${glob}`, cure: "Put a space and a path or URL after the glob" });
      continue;
    }
    const mistake = extra.length > 0 ? TOO_MANY_FIELDS : globMistake(glob);
    if (mistake === undefined) owners.bindings.push({ line, glob, pointer, doc: docOf(pointer) });
    else refuse(mistake);
  }
  return owners;
}

interface Mistake {
  fault: string;
  cure: string;
}

const TOO_MANY_FIELDS: Mistake = {
  fault: "holds more than a glob and a doc",
  cure: "Give each doc a line of its own and put a name that has spaces in double quotes",
};

/** Such globs are valid, but would guard other files than their author meant, and say nothing of it. */
function globMistake(glob: string): Mistake | undefined {
  if (/^!(?!\()/.test(glob)) {
    return {
      fault: "starts with !, but one line cannot take files away from another",
      cure: "Remove it and narrow the other glob, as in src/**/!(*.test).ts",
    };
  }
  if (/[,;:]$/.test(glob)) {
    return { fault: `ends its glob with "${glob.at(-1)}"`, cure: "Leave only spaces before the doc" };
  }
  if (!glob.includes("/") && /\\[\w*]/.test(glob)) {
    return { fault: "separates folders with backslashes", cure: "Write the glob with forward slashes" };
  }
  return undefined;
}

function fieldsOf(line: string): string[] {
  const fields: string[] = [];
  for (const [written, quoted] of line.matchAll(FIELD)) {
    if (written.startsWith("#")) break;
    fields.push(quoted ?? written.replaceAll("\\ ", " "));
  }
  return fields;
}

function docOf(pointer: string): string | undefined {
  if (/^https?:\/\//i.test(pointer)) return undefined;
  const anchor = pointer.lastIndexOf("#");
  // The # of a folder such as `c#/` opens no anchor.
  const path = anchor > pointer.lastIndexOf("/") ? pointer.slice(0, anchor) : pointer;
  return posix.join(".", path, ".");
}
