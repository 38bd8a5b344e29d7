import type { Bypass } from "../events/bypass.js";
import { eventsFolder } from "../events/log.js";
import { loggedBypasses } from "../events/read.js";
import { messagesOf } from "../gate/messages.js";
import type { Prepared } from "../gate/plan/prepare.js";
import type { CheckResult } from "../gate/results.js";
import { digest } from "../system/digest.js";

/**
 * The escapes behind a run's findings that the log does not hold yet. A commit is known by its message and
 * parent, which are the same in the agent hook, at commit-msg and in every push.
 */
export async function newEscapes(run: Prepared, results: readonly CheckResult[]): Promise<Bypass[]> {
  const { request, policy, snapshot } = run;
  if (policy.logs === false) return [];
  const found = await messagesOf(run);
  const messages = new Map(found.ok ? found.value.map((message) => [message.commit?.id, message]) : []);
  const seen = new Set(fingerprintsIn(eventsFolder(request.repo, policy.logs.folder)));
  const escapes: Bypass[] = [];
  for (const { bypass, check, commit, file } of results.flatMap(({ errors }) => errors)) {
    if (bypass === undefined) continue;
    // What is about a file may come up at pre-commit, which has no message yet.
    const message = file === undefined ? messages.get(commit) : undefined;
    const identity = message
      ? [message.text.trimEnd(), message.parent]
      : [commit ?? snapshot.tree, snapshot.head?.id];
    const fingerprint = digest([bypass.kind, identity]);
    if (seen.has(fingerprint)) continue;
    seen.add(fingerprint);
    escapes.push({ ...bypass, check, shas: commit === undefined ? [] : [commit], fingerprint });
  }
  return escapes;
}

function fingerprintsIn(folder: string): (string | undefined)[] {
  try {
    return loggedBypasses(folder).map(({ fingerprint }) => fingerprint);
  } catch {
    // Logging one twice is better than failing the run.
    return [];
  }
}
