import { mkdirSync } from "node:fs";
import { join, posix } from "node:path";
import { type Finding, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { withLineEndsOf } from "../../install/tree-files.js";
import { errorCode } from "../../system/files.js";
import { replaceFile } from "../../system/replace-file.js";
import { logSession } from "../events.js";
import { lockFolder } from "../places.js";
import type { LocalScope } from "../scope.js";
import { holding, noSession, readLatest } from "../store.js";
import { contextOf } from "./facts.js";
import { contextDir, contextName, contextPaths, isFileOf, readContext } from "./files.js";
import { type Context, renderContext } from "./render.js";
import { withoutPrivateText } from "./withhold.js";

const WAIT_MS = 20_000;

interface SavedContext {
  /** From the repository's root. */
  path: string;
  warnings: Finding[];
}

/** Writes the file of the open session, or else of the one that ended last, from its stored state. */
export function saveContext(scope: LocalScope): Promise<Outcome<SavedContext>> {
  // The state is read under the lock, so that of two saves the later one has the later state.
  return holding(lockFolder(scope.repo, "context"), WAIT_MS, async () => {
    const session = readLatest(scope.repo);
    if (!session.ok) return session;
    if (session.value === undefined) return noSession();
    const cleared = await withoutPrivateText(scope, await contextOf(scope, session.value));
    if (!cleared.ok) return cleared;
    const path = write(scope.repo.root, contextDir(scope.policy), cleared.value.context);
    if (!path.ok) return path;
    logSession(scope, session.value, { event: "context-saved" });
    return ok({ path: path.value, warnings: cleared.value.warnings });
  });
}

function write(root: string, dir: string, context: Context): Outcome<string> {
  const paths = contextPaths(root, dir);
  if (!paths.ok) return paths;
  // The file keeps its first name, though the session may have got a title since.
  const known = paths.value.find((path) => isFileOf(context.id, path));
  const earlier = known === undefined ? ok(undefined) : readContext(root, known);
  if (!earlier.ok) {
    const { code, message, hint } = earlier.problem;
    return failure(code, `The context was not saved. ${message}`, hint);
  }
  const path = known ?? posix.join(dir, contextName(context.startedAt, context.title, context.id));
  const old = earlier.value?.text ?? "";
  const text =
    (old.startsWith("\uFEFF") ? "\uFEFF" : "") + withLineEndsOf(old, renderContext(context, earlier.value));
  try {
    mkdirSync(join(root, dir), { recursive: true });
    if (text !== old) replaceFile(join(root, path), text);
    return ok(path);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return failure(
      "context-unwritable",
      `The context was not saved, because ${path} cannot be written (${errorCode(error)}).`,
      "Check that you may write in that folder and that the disk has room. The next save has all of it.",
    );
  }
}
