import { adviceFor } from "../../core/shared/advice.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../../core/shared/unknown-changes.js";
import { type BuiltinCheck, type CheckContext, defineCheck, type Finding } from "../../kit/index.js";
import { changedFiles, ENV, hasNewContent, TIMEOUT_MS, TOO_LARGE_CODES, tooLargeToRead } from "./files.js";
import { addedSecrets, buriedSecrets } from "./secret-scan.js";

const NAME = "secrets";
const FALSE_ALARM =
  "If it is no secret, add a telling part of it to packs.hygiene.allow, or the file to checks.secrets.exclude.";
const REVOKE = "Revoke it if it has left this machine.";

export const secrets: BuiltinCheck = defineCheck({
  name: NAME,
  summary: "Refuses a token, a private key or a URL with a password in the lines that a branch adds.",
  why: "Once pushed, a secret is in every clone and has to be replaced. Deleting it in a later commit does not take it back.",
  details: `It runs the recommended rules of secretlint, which know the keys of AWS, Google Cloud, GitHub, GitLab, npm, Slack, OpenAI, Anthropic and others by their form. It also finds private keys in the PEM, OpenSSH, PGP, PuTTY and OpenVPN formats, encrypted or not. A plain password has no form, and is not found.

A finding gives the kind of secret and its line, and never any part of it. A key of several lines counts when one of them is added. A pure rename adds no lines. Binary files and commit messages are not scanned, and a text file over 10 MiB gets a warning.

At push and in CI it also reads what each commit of the branch wrote, and refuses a secret that a later commit took out again. At commit it does not, so that you can amend.

A \`secretlint-disable\` comment has no effect. A false alarm is let through in the config, where a reviewer sees it:

\`\`\`yaml
packs:
  hygiene: { allow: ["@localhost:5432"] }
checks:
  secrets: { exclude: test/keys/ }
\`\`\``,
  codes: {
    "secret-added": {
      meaning: "An added line holds what looks like a secret.",
      cure: "Take it out and read it from the environment; if it is committed, rewrite that commit too.",
    },
    "secret-in-history": {
      meaning: "A commit of the branch added a secret that the files no longer show.",
      cure: "Rewrite that commit or squash the branch, and revoke the secret if it was pushed.",
    },
    ...TOO_LARGE_CODES,
    ...UNKNOWN_CHANGES_CODES,
  },
  options: {
    allow: {
      key: "packs.hygiene.allow",
      type: "strings",
      default: [],
      description: "Plain texts that mark a false alarm: a match that holds one of them is let through.",
      stricter: "fewer",
      fault: (text) => (text.trim().length < 4 ? "at least 4 characters long" : undefined),
    },
  },
  env: ENV,
  timeoutMs: TIMEOUT_MS,
  async run(context) {
    const files = (await changedFiles(context))?.filter(hasNewContent);
    if (files === undefined) return [unknownChanges];
    const committed = context.candidate === "commit";
    const added = await addedSecrets(context, files);
    const known = added.found.map(({ secret }) => secret);
    const buried = committed ? await buriedSecrets(context, files, known) : { found: [], tooLarge: [] };

    const remove = `Take it out of the file, read it from the environment instead, and ${adviceFor(context).record}.`;
    const rewrite = buried.found.length > 0 ? await howToSquash(context) : "";
    // Two of a kind on one line would read the same.
    const byLine = new Map(
      added.found.map((one) => [`${one.secret.line} ${one.secret.kind} ${one.file.path}`, one]),
    );
    const unread = new Set([...added.tooLarge, ...buried.tooLarge].map(({ path }) => path));
    return [
      ...[...byLine.values()].map(
        ({ file, secret }): Finding<"secret-added"> => ({
          code: "secret-added",
          message: `This looks like a secret (${secret.kind}).`,
          hint: committed
            ? `${REVOKE} ${remove} The commit that added it must be rewritten too, by git commit --amend or git rebase -i. ${FALSE_ALARM}`
            : `${remove} ${FALSE_ALARM}`,
          file: file.path,
          line: secret.line,
        }),
      ),
      // The line is not given as a place, since the file has changed since.
      ...buried.found.map(
        ({ file, secret }): Finding<"secret-in-history"> => ({
          code: "secret-in-history",
          message: `Commit ${file.commit.slice(0, 12)} added what looks like a secret (${secret.kind}) on line ${secret.line}. It is gone from there, but a push sends every commit.`,
          hint: `${REVOKE} ${FALSE_ALARM} Otherwise rewrite that commit, and use git push --force-with-lease if it was pushed. ${rewrite}`,
          file: file.path,
        }),
      ),
      ...[...unread].map((path) => tooLargeToRead(path, NAME)),
    ];
  },
});

async function howToSquash(context: CheckContext<unknown>): Promise<string> {
  const base = context.base?.id ?? "";
  if (!(await context.descendsFrom(base))) return "To edit it, run: git rebase -i --root";
  // In CI the base may be ahead of where the branch left it, and a reset to it would undo other people's work.
  const squash = adviceFor(context).run([`git reset --soft "$(git merge-base ${base} HEAD)"`]);
  return `git rebase -i lets you edit it. Or, to make one commit of the whole branch, ${squash}`;
}
