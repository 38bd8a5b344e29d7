import { type Outcome, ok, type Problem, type PullRequest, shellWord } from "../../../../checks/kit/index.js";
import type { ForgeClient } from "../forge/port.js";

export interface AttachFlags {
  label?: string[];
  assignee?: string[];
  reviewer?: string[];
}

const FLAGS = ["label", "assignee", "reviewer"] as const;

export function attaches(flags: AttachFlags): boolean {
  return FLAGS.some((flag) => flags[flag]?.length);
}

/** Tries each kind even when another fails. The problem says what is left, as a command. */
export async function attach(
  forge: ForgeClient,
  { number }: PullRequest,
  flags: AttachFlags,
): Promise<{ added: boolean; problem?: Problem }> {
  const problems: Problem[] = [];
  const left: string[] = [];
  const asked = FLAGS.filter((flag) => flags[flag]?.length);
  for (const flag of asked) {
    const given = flags[flag] ?? [];
    const names = flag === "label" ? ok(given) : await withViewer(forge, given);
    const sent = names.ok
      ? await forge.attach(number, { labels: [], assignees: [], reviewers: [], [`${flag}s`]: names.value })
      : names;
    if (sent.ok) continue;
    problems.push(sent.problem);
    left.push(`--${flag}`, shellWord(given.join(",")));
  }
  const added = problems.length < asked.length;
  if (problems.length === 0) return { added };
  const cures = new Set(problems.map(({ hint }) => hint));
  const problem = {
    code: "attach-failed",
    message: [
      `Pull request #${number} stands, but is not complete.`,
      ...problems.map(({ message }) => message),
    ].join(" "),
    hint: [...cures, `For what is left, run: vinaya pr edit ${number} ${left.join(" ")}`].join("\n"),
  };
  return { added, problem };
}

async function withViewer(forge: ForgeClient, logins: string[]): Promise<Outcome<string[]>> {
  if (!logins.includes("@me")) return ok(logins);
  const viewer = await forge.viewer();
  return viewer.ok ? ok(logins.map((login) => (login === "@me" ? viewer.value : login))) : viewer;
}
