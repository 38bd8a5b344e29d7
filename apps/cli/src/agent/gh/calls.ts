// The calls of gh and glab that write or merge a pull request, in gh's words whichever it is.
import { type Arguments, readArguments, type Valued } from "../arguments.js";
import type { Call } from "../shell/types.js";

export interface GhCall extends Arguments {
  call: Call;
  verb: "create" | "edit" | "merge";
}

interface Dialect {
  group: string;
  verbs: Readonly<Record<string, GhCall["verb"]>>;
  /** The options that take a value. A letter may mean something else in a merge. */
  writing: Valued;
  merging: Valued;
  /** Its own name for one of gh's options. */
  names: Readonly<Record<string, string>>;
}

const LISTS = ["assignee", "label", "project", "reviewer"];
const BODY = { body: "b", "body-file": "F", repo: "R" };

const GH: Dialect = {
  group: "pr",
  verbs: { create: "create", new: "create", edit: "edit", merge: "merge" },
  writing: {
    ...{ ...BODY, title: "t", base: "B", head: "H", template: "T", recover: "" },
    ...{ assignee: "a", label: "l", project: "p", reviewer: "r", milestone: "m" },
    ...Object.fromEntries(
      LISTS.flatMap((list) => [`add-${list}`, `remove-${list}`]).map((name) => [name, ""]),
    ),
  },
  merging: { ...BODY, subject: "t", "author-email": "A", "match-head-commit": "" },
  names: {},
};

const GLAB: Dialect = {
  group: "mr",
  verbs: { create: "create", new: "create", update: "edit", merge: "merge", accept: "merge" },
  writing: {
    ...{ title: "t", description: "d", "target-branch": "b", "source-branch": "s", head: "H", repo: "R" },
    ...{ assignee: "a", label: "l", unlabel: "u", reviewer: "", milestone: "m", "related-issue": "i" },
  },
  merging: { message: "m", "squash-message": "", sha: "", repo: "R" },
  names: { body: "description", base: "target-branch", head: "source-branch", "remove-label": "unlabel" },
};

export function ghCallOf(call: Call): GhCall | undefined {
  const dialect = call.program === "gh" ? GH : call.program === "glab" ? GLAB : undefined;
  if (dialect === undefined) return undefined;
  const [group, word = ""] = readArguments(call.args, { repo: "R" }).operands.map(({ text }) => text);
  const verb = Object.hasOwn(dialect.verbs, word) ? dialect.verbs[word] : undefined;
  if (group !== dialect.group || verb === undefined) return undefined;
  const given = readArguments(call.args, verb === "merge" ? dialect.merging : dialect.writing);
  if (given.has("h", "help", "w", "web", "dry-run", "disable-auto")) return undefined;
  return { ...given, values: (name) => given.values(dialect.names[name] ?? name), call, verb };
}

export function isGlab({ call }: GhCall): boolean {
  return call.program === "glab";
}
