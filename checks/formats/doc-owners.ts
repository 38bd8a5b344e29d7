import { posix } from "node:path";
import { globFault } from "../kit/glob.js";
import type { Outcome, Problem } from "../kit/index.js";
import { SAVE_AS_UTF8, type SmallFile, smallText } from "./small-file.js";

export const DOC_OWNERS_PATH = ".vinaya/doc-owners";
export const DOC_OWNERS: SmallFile = {
  path: DOC_OWNERS_PATH,
  mostBytes: 2 ** 20,
  code: "doc-owners-invalid",
};
/** Lines that are neither blank nor a comment. */
export const MOST_BINDINGS = 10_000;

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

/** Takes the file's bytes up to one past its limit, or what `readSmallFile` made of them. */
export function docOwnersIn(file: Uint8Array | Outcome<string | undefined> | undefined): DocOwners {
  const text = file === undefined || "ok" in file ? file : smallText(file, DOC_OWNERS);
  return text?.ok === false ? unread(text.problem, 1) : parseDocOwners(text?.value ?? "");
}

/** The problem of a file that was surely meant to be this one, and that is never read. */
export function misnamedDocOwners(
  paths: readonly string[],
): (Problem & { code: "doc-owners-invalid"; file: string })[] {
  return paths
    .filter((path) => path !== DOC_OWNERS_PATH && /^\.vinaya\/doc[-_]?owners(\.txt)?$/i.test(path))
    .map((file) => ({
      code: "doc-owners-invalid",
      message: `${file} is not read, since only the exact name ${DOC_OWNERS_PATH} is.`,
      hint: `Move its lines to ${DOC_OWNERS_PATH}, and remove it.`,
      file,
    }));
}

function unread({ message, hint }: Omit<Problem, "code">, line: number): DocOwners {
  return { bindings: [], problems: [{ code: "doc-owners-invalid", line, message, hint }] };
}

export function parseDocOwners(text: string): DocOwners {
  const owners: DocOwners = { bindings: [], problems: [] };
  for (const [index, content] of text.split(/\r\n?|\n/).entries()) {
    const line = index + 1;
    const [glob, pointer, ...extra] = fieldsOf(content);
    if (glob === undefined) continue;
    if (owners.bindings.length + owners.problems.length === MOST_BINDINGS) {
      const message = `${DOC_OWNERS_PATH} has more than ${MOST_BINDINGS.toLocaleString("en")} bindings.`;
      return unread({ message, hint: "Bind folders, and not each file in them." }, line);
    }
    if (`${glob}${pointer}`.includes("\uFFFD")) {
      const message = `Line ${line} of ${DOC_OWNERS_PATH} has a letter that was not saved as UTF-8.`;
      return unread({ message, hint: SAVE_AS_UTF8 }, line);
    }
    const refuse = ({ fault, cure }: Mistake): void => {
      owners.problems.push({
        code: "doc-owners-invalid",
        line,
        message: `Line ${line} of ${DOC_OWNERS_PATH} ${fault}.`,
        hint: `${cure}, or start the line with # to make it a comment.`,
      });
    };
    if (pointer === undefined) {
      const fault = `names no doc for ${glob.slice(0, 200)}`;
      refuse(
        /^(```|~~~)/.test(glob) ? FENCE : { fault, cure: "Put a space and a path or URL after the glob" },
      );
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

const FENCE: Mistake = { fault: "is a Markdown code fence", cure: "Remove it" };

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
  const wanted = globFault(glob);
  return wanted === undefined ? undefined : { fault: `must start with ${wanted}`, cure: "Rewrite the glob" };
}

function fieldsOf(line: string): string[] {
  const fields: string[] = [];
  for (const [written, quoted] of line.matchAll(FIELD)) {
    if (written.startsWith("#") || fields.length > 2) break;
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
