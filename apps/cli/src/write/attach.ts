import { type Outcome, ok, type Problem, type PullRequest, shellWord } from "../../../../checks/kit/index.js";
import type { ForgeClient } from "../forge/port.js";

export interface AttachFlags {
  label?: string[];
  assignee?: string[];
  reviewer?: string[];
}

/** A flag that did not take effect, and why. */
export interface Leftover extends Pick<Problem, "message" | "hint"> {
  flag: string;
  value: string;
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
  const left: Leftover[] = [];
  const asked = FLAGS.filter((flag) => flags[flag]?.length);
  for (const flag of asked) {
    const given = flags[flag] ?? [];
    const names = flag === "label" ? ok(given) : await withViewer(forge, given);
    const sent = names.ok
      ? await forge.attach(number, { labels: [], assignees: [], reviewers: [], [`${flag}s`]: names.value })
      : names;
    if (!sent.ok) left.push({ flag, value: given.join(","), ...sent.problem });
  }
  return { added: left.length < asked.length, problem: incomplete("pr", number, left) };
}

/** Says what a write that stands still lacks, and gives the command that adds it. */
export function incomplete(
  command: "pr" | "issue",
  number: number,
  left: readonly Leftover[],
): Problem | undefined {
  if (left.length === 0) return undefined;
  const name = command === "pr" ? "Pull request" : "Issue";
  const flags = left.map(({ flag, value }) => `--${flag} ${shellWord(value)}`).join(" ");
  const cures = new Set(left.map(({ hint }) => hint));
  return {
    code: "attach-failed",
    message: [`${name} #${number} stands, but is not complete.`, ...left.map(({ message }) => message)].join(
      " ",
    ),
    hint: [...cures, `For what is left, run: vinaya ${command} edit ${number} ${flags}`].join("\n"),
  };
}

export async function withViewer(forge: ForgeClient, logins: string[]): Promise<Outcome<string[]>> {
  if (!logins.includes("@me")) return ok(logins);
  const viewer = await forge.viewer();
  return viewer.ok ? ok(logins.map((login) => (login === "@me" ? viewer.value : login))) : viewer;
}
