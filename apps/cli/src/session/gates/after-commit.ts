// What post-commit and post-merge do in a session. It is a bundle of its own.
import { counted, type Finding } from "../../../../../checks/kit/index.js";
import { openForge } from "../../forge/index.js";
import { toWire } from "../../gate/results.js";
import { forgeRemotes } from "../../git/repo.js";
import { colorsFor } from "../../output/print.js";
import { renderFinding } from "../../output/terminal.js";
import { settingsOf } from "../../policy/sessions.js";
import { runLifecycle } from "../lifecycle/run.js";
import type { LocalScope } from "../scope.js";
import type { Session } from "../state.js";
import { readSession } from "../store.js";
import { pickUp } from "./pick-up.js";
import { bypassFindings } from "./standing.js";
import type { News } from "./survey.js";

/** Records the commit and runs the `commit` hooks, unless it awaits its proof. Gives what to tell the user. */
export async function afterSessionCommit(
  scope: LocalScope,
  news: Pick<News, "commit" | "proof">,
): Promise<string[]> {
  const standing = await pickUp(scope, news);
  if (!standing.ok) return [shown(standing.problem)];
  if (standing.value === undefined) return [];
  const { session } = standing.value;
  const locks = bypassFindings(session).map(shown);
  if (session.phase !== "active" || news.proof?.passed === false) return locks;

  const forge = openForge({ env: scope.env, ...forgeRemotes(scope.repo) });
  const ran = await runLifecycle({ ...scope, forge }, "commit").finally(() => forge.close());
  return [
    ...locks,
    ...pushedSince(scope, session),
    ...(ran.ok ? ran.value.findings : [ran.problem]).map(shown),
  ];
}

function pushedSince({ repo, policy }: LocalScope, before: Session): string[] {
  const after = readSession(repo);
  const waited = new Set(before.commits.filter(({ pushed }) => !pushed).map(({ sha }) => sha));
  const sent =
    (after.ok && after.value?.commits.filter(({ sha, pushed }) => pushed && waited.has(sha))) || [];
  return sent.length === 0
    ? []
    : [`Pushed ${counted(sent.length, "commit")} to ${settingsOf(policy)["push.remote"]}.`];
}

function shown(finding: Finding): string {
  return renderFinding(toWire("session", finding), colorsFor("stderr"));
}
