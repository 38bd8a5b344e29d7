// Logs that a change was looked at for memory, so that "nothing to record" can be told from "never asked".
import { plainFolder } from "../../../../checks/formats/folder.js";
import { hasMemory, readEntries } from "../../../../checks/formats/memory/entries.js";
import { isEntryFile } from "../../../../checks/formats/memory/store-entry.js";
import { isRegularFile } from "../../../../checks/kit/index.js";
import { openEventLog } from "../events/log.js";
import { messagesOf } from "../gate/messages.js";
import type { Judged } from "../gate/pack-work.js";
import type { Prepared } from "../gate/plan/prepare.js";

export async function logConsidered(judged: Judged): Promise<void> {
  const { request, policy, snapshot, subject } = judged.run;
  // A user's check has a slash in its name.
  const own = judged.results.filter(
    ({ name, status }) => /^memory-[^/]+$/.test(name) && status !== "skipped",
  );
  if (own.length === 0 || request.history || policy.logs === false) return;
  const isBlocked = own.some(({ refuses }) => refuses);
  const outcome = isBlocked ? "blocked" : (await carriesMemory(judged.run)) ? "recorded" : "none";
  // A log that cannot be written is reported with the run's own events.
  openEventLog(request.repo, request.env, request.stage).append(
    [{ kind: "memory", event: "considered", outcome }],
    { sha: snapshot.head?.id, branch: subject.branch },
    policy.logs,
  );
}

async function carriesMemory(run: Prepared): Promise<boolean> {
  const { request, policy, snapshot, pullRequest } = run;
  const has = (message: string): boolean => hasMemory(readEntries(message));
  if (request.stage !== "commit-msg") {
    const store = `${plainFolder(String(policy.packOptions.memory?.store))}/`;
    const written = (snapshot.staged ?? snapshot.changed ?? []).filter(isRegularFile);
    if (written.some(({ path }) => path.startsWith(store) && isEntryFile(path.slice(store.length))))
      return true;
    if (snapshot.kind !== "commit") return false;
    const body = await pullRequest.body();
    if (body.ok && has(`subject\n${body.value ?? ""}`)) return true;
  }
  const messages = await messagesOf(run);
  return messages.ok && messages.value.some(({ text }) => has(text));
}
