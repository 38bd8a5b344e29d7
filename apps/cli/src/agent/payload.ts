// What each agent writes to a hook's standard input, read into one shape.
import { resolve } from "node:path";
import { type Fields, isFields } from "../../../../checks/formats/json.js";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { readStart } from "../system/files.js";
import { MOST_PATCHED_FILES, MOST_PAYLOAD_MB, MOST_PAYLOAD_VALUES } from "./limits.js";
import type { Action, Agent, AgentCall, Moment } from "./types.js";

const SHELL_TOOLS = ["Bash", "Shell"];
const EDIT_TOOLS = ["Edit", "MultiEdit", "Write", "NotebookEdit", "Delete"];
const MOMENTS = new Map<string, Moment>([
  ["sessionstart", "start"],
  ["precompact", "compact"],
  ["sessionend", "end"],
]);

/** The code of the one failure that denies the call. After any other, the agent goes on. */
export const TOO_LARGE = "payload-too-large";

export interface Payload extends Omit<AgentCall, "action"> {
  /** Absent for an event or a tool that no guard takes. */
  action?: Action;
  /** Whether the agent would put an `ask` to the person. */
  canAsk: boolean;
}

function invalid(fault: string): Outcome<never> {
  return failure(
    "payload-invalid",
    `The hook's input ${fault}.`,
    "A coding agent starts this command and gives it JSON. To set that up, run: vinaya agent install claude",
  );
}

export function readInput(): Outcome<string> {
  const most = MOST_PAYLOAD_MB * 2 ** 20;
  const bytes = readStart(0, most + 1);
  if (bytes.length > most) return tooLarge(`is larger than ${MOST_PAYLOAD_MB} MiB`);
  if (bytes.length > MOST_PAYLOAD_VALUES && valuesIn(bytes) > MOST_PAYLOAD_VALUES)
    return tooLarge(`holds more than ${MOST_PAYLOAD_VALUES.toLocaleString("en")} JSON values`);
  return bytes.includes(0) ? invalid("is not UTF-8 text") : ok(bytes.toString());
}

function tooLarge(fault: string): Outcome<never> {
  return failure(
    TOO_LARGE,
    `This call ${fault}, which is more than the hook reads.`,
    "Split it into smaller calls.",
  );
}

const [QUOTE, BACKSLASH, ...OPENERS] = Buffer.from('"\\{[,');

/** Each value but the outermost follows a bracket or a comma that is in no string. */
function valuesIn(json: Buffer): number {
  let [count, inString] = [0, false];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at] ?? 0;
    if (byte === BACKSLASH) at++;
    else if (byte === QUOTE) inString = !inString;
    else if (!inString && OPENERS.includes(byte)) count++;
  }
  return count;
}

/** `named` is the agent whose settings started the hook. Cursor also runs those of Claude Code. */
export function parsePayload(text: string, named: Agent | undefined, folder: string): Outcome<Payload> {
  let data: unknown;
  try {
    data = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    // The parser's own message quotes the input, which may hold a secret.
    return invalid(text.trim() === "" ? "is empty" : "is not valid JSON");
  }
  if (!isFields(data)) return invalid("is not a JSON object");
  const input = isFields(data.tool_input) ? data.tool_input : {};
  const roots = Array.isArray(data.workspace_roots) ? data.workspace_roots : undefined;
  const isCursor = roots !== undefined || "conversation_id" in data || "cursor_version" in data;
  const isCodex = "turn_id" in data || data.tool_name === "apply_patch";
  const agent = isCursor ? "cursor" : (named ?? (isCodex ? "codex" : "claude"));
  const start = resolve(folder, textOf(data.cwd) ?? textOf(roots?.[0]) ?? ".");
  const cwd = resolve(start, textOf(input.workdir) ?? textOf(input.working_directory) ?? ".");
  const bare = "command" in data ? "beforeShellExecution" : "PreToolUse";
  const event = (textOf(data.hook_event_name) ?? bare).toLowerCase();
  const action = actionOf(event, data, input, cwd);
  if (!action.ok) return action;
  return ok({
    agent,
    action: action.value,
    cwd,
    sessionId: textOf(data.session_id) ?? textOf(data.conversation_id),
    canAsk: agent === "claude" || event === "beforeshellexecution",
  });
}

function actionOf(event: string, data: Fields, input: Fields, cwd: string): Outcome<Action | undefined> {
  if (event === "stop") {
    // Cursor also reports a turn that the person cut short.
    if (data.status === "aborted" || data.status === "error") return ok(undefined);
    return ok({ kind: "stop", resumed: data.stop_hook_active === true || Number(data.loop_count) > 0 });
  }
  if (event === "beforeshellexecution") return shell(data.command);
  const tool = textOf(data.tool_name) ?? "";
  const moment = event === "posttooluse" && SHELL_TOOLS.includes(tool) ? "ran" : MOMENTS.get(event);
  if (event !== "pretooluse") return ok(moment && { kind: moment });
  if (SHELL_TOOLS.includes(tool)) return shell(input.command);
  if (tool !== "apply_patch" && !EDIT_TOOLS.includes(tool)) return ok(undefined);
  const paths =
    tool === "apply_patch"
      ? patchedFiles(textOf(input.command) ?? "")
      : [input.file_path, input.notebook_path, input.path].flatMap((path) => textOf(path) ?? []);
  if (paths.length > MOST_PATCHED_FILES)
    return tooLarge(`edits more than ${MOST_PATCHED_FILES.toLocaleString("en")} files`);
  return ok({ kind: "edit", paths: paths.map((path) => resolve(cwd, path)) });
}

function shell(command: unknown): Outcome<Action> {
  return typeof command === "string" ? ok({ kind: "shell", command }) : invalid("has no command to judge");
}

function patchedFiles(patch: string): string[] {
  const headers = patch.matchAll(/(?<=^|\n)[^\S\n]*\*\*\* (?:(?:Add|Update|Delete) File|Move to):([^\n]*)/g);
  const paths: string[] = [];
  for (const [, path = ""] of headers) {
    if (path.trim() !== "" && paths.push(path.trim()) > MOST_PATCHED_FILES) break;
  }
  return paths;
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}
