import { howToReword } from "../../core/shared/messages.js";
import { plainFolder } from "../../formats/folder.js";
import {
  type BuiltinCheck,
  type CheckContext,
  defineCheck,
  type Finding,
  isRegularFile,
  type PrivacyFinding,
} from "../../kit/index.js";
import { options, type Settings } from "./options.js";

type Context = CheckContext<Pick<Settings, "store" | "denylist">>;
type Found = Finding<PrivacyFinding["code"] | "denylist-absent">;

/** A text to scan. `next` finishes the cure. */
type Subject = ({ text: string } | { blob: string }) & {
  label: string;
  next?: string;
  commit?: string;
  /** The file that it is, or whose name it is. */
  path?: string;
};

const PICTURE = /\.(png|jpe?g|gif|webp|pdf)$/i;

export const memoryPrivacy: BuiltinCheck = defineCheck({
  name: "memory-privacy",
  summary: "Refuses a secret or a private term in a commit message, a pull request's text or the store.",
  why: "Memory is written from what was at hand, which includes tokens and customers' names. Once sent, it is in every clone and in everyone's mail.",
  details: `It scans the message at \`commit-msg\`, the changed files of the store and their names at \`pre-commit\`, and the title and the body in \`vinaya pr\`, before anything is sent. A push and CI scan every commit's message and what each commit wrote to the store, and CI the pull request too.

Secrets are found by secretlint's recommended rules, and no comment switches them off. Private terms come from the denylist, one on each line, in any letter case and also inside a word. A finding gives the line of the text and of the denylist, and never the match. Whatever keeps the scan from its end blocks too. A scan's result is never cached.

A denylist usually exists on developers' machines only. So in CI, one that the config names and that is not there is a warning, and secrets are still looked for. One that \`VINAYA_MEMORY_DENYLIST\` names must be there.`,
  codes: {
    secret: {
      meaning: "A text holds what looks like a token, a key or a URL with a password.",
      cure: "Take it out, and revoke it if it has left your machine.",
    },
    "denied-term": { meaning: "A text holds a term of the denylist.", cure: "Say it without the term." },
    "scan-failed": {
      meaning:
        "The denylist or a text is missing, no UTF-8 or over 1 MiB, or the scan broke down or took 10 seconds.",
      cure: "Put right what the finding names. There is no way to skip the scan.",
    },
    "denylist-absent": {
      meaning: "A warning: CI does not have the denylist, so it looked for secrets only.",
      cure: "Write the list to a file from a CI secret, and name that in `VINAYA_MEMORY_DENYLIST`; or set that to `/dev/null`.",
    },
  },
  options: { store: options.store, denylist: options.denylist },
  env: ["PR_BODY", "VINAYA_MERGE_MESSAGE", "VINAYA_MERGE_SUBJECT"],
  validates: "body",
  stages: ["pre-commit", "commit-msg", "pre-push", "ci"],
  needs: "nothing",
  async run(context) {
    const subjects = await subjectsOf(context);
    if (subjects.length === 0) return [];
    // A label is printed, and a file's name may be the very thing that is private. So they are filled in later.
    const found = await context.scanPrivacy(subjects.map((one, at) => ({ ...one, label: `#${at}` })));
    const subjectOf = ({ label }: PrivacyFinding): Subject | undefined => subjects[Number(label?.slice(1))];
    const unnamed = new Set(found.map(subjectOf).flatMap((one) => (one && "text" in one ? [one.path] : [])));
    return found.map((finding): Found => {
      const { code, rule, message, hint, label = "", line } = finding;
      const subject = subjectOf(finding);
      if (subject === undefined) return rule === "denylist-absent" ? ABSENT : { code, message, hint };
      const isNamed = subject.path !== undefined && !unnamed.has(subject.path);
      return {
        code,
        message: message.replace(label, subject.label),
        hint: [hint, subject.next].filter(Boolean).join(" "),
        commit: subject.commit,
        ...(isNamed && { file: subject.path, line: subject.commit ? undefined : line }),
      };
    });
  },
});

const ABSENT: Found = {
  code: "denylist-absent",
  severity: "warning",
  message: "This machine does not have the file of packs.memory.denylist, so only secrets were looked for.",
  hint: "Write the list to a file from a CI secret, and name that file in VINAYA_MEMORY_DENYLIST. To do without, set that to /dev/null.",
};

async function subjectsOf(context: Context): Promise<Subject[]> {
  if (context.stage === "commit-msg") return messages(context);
  if (context.stage === "write") return pullRequestTexts(context);
  const hasCommits = context.candidate === "commit" && context.base !== undefined;
  return [
    ...(await pullRequestTexts(context)),
    ...(hasCommits || context.stage === "ci" || context.stage === "pre-push" ? await messages(context) : []),
    ...(await storeFiles(context, hasCommits)),
  ];
}

async function messages(context: Context): Promise<Subject[]> {
  return (await context.messages()).map(({ text, commit }) =>
    commit === undefined
      ? { label: "The commit message", text }
      : {
          label: `The message of ${commit.id.slice(0, 12)}`,
          text,
          commit: commit.id,
          next: howToReword(commit),
        },
  );
}

async function pullRequestTexts(context: Context): Promise<Subject[]> {
  const texts = {
    "The title": (await context.pullRequest())?.title,
    "The body": await context.body(),
    "The subject of the merge": context.env.VINAYA_MERGE_SUBJECT,
    "The message of the merge": context.env.VINAYA_MERGE_MESSAGE,
  };
  return Object.entries(texts).flatMap(([label, text]) => (text ? [{ label, text }] : []));
}

async function storeFiles(context: Context, hasCommits: boolean): Promise<Subject[]> {
  const folder = `${plainFolder(context.options.store)}/`;
  const inStore = ({ path }: { path: string }): boolean => path.startsWith(folder) && context.selects(path);
  const listed = context.allFiles || !context.changed ? await context.entries() : context.changed;
  const now = listed.filter(inStore).filter(isRegularFile);
  const present = new Set(now.map(({ blob, path }) => blob + path));
  const versions = hasCommits ? ((await context.versions()) ?? []) : [];
  const former = versions.filter(
    (one) => inStore(one) && isRegularFile(one) && !present.has(one.blob + one.path),
  );

  const next = hasCommits ? "The commit that added it must be rewritten too." : "Then stage the file again.";
  return [...now, ...former].flatMap(({ path, blob = "", ...rest }): Subject[] => {
    const commit = "commit" in rest ? String(rest.commit) : undefined;
    const about = { path, commit, next: commit ? "Rewrite that commit: a push sends them all." : next };
    const file = `file of the store${commit ? `, as ${commit.slice(0, 12)} wrote it,` : ""}`;
    const name = { ...about, label: `The name of a ${file}`, text: path.slice(folder.length) };
    return PICTURE.test(path) ? [name] : [name, { ...about, label: `A ${file}`, blob }];
  });
}
