// Calls of a coding agent, as Claude Code describes them to a hook.

export function shellCall(command, more = {}) {
  return { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, ...more };
}

export function editCall(file_path, more = {}) {
  return {
    hook_event_name: "PreToolUse",
    tool_name: "Write",
    tool_input: { file_path, content: "" },
    ...more,
  };
}

export function stopCall(stop_hook_active = false, more = {}) {
  return { hook_event_name: "Stop", stop_hook_active, ...more };
}

/** What a hook's process said: `verdict` is deny, ask, note, pass or failed, and `text` is what the agent reads. */
export function heard({ exitCode, stdout, stderr }) {
  const reply = stdout ? JSON.parse(stdout) : {};
  const { permissionDecision, permissionDecisionReason, additionalContext } = reply.hookSpecificOutput ?? {};
  const note = additionalContext ?? reply.systemMessage;
  const text = exitCode === 0 ? (permissionDecisionReason ?? note ?? "") : stderr;
  const verdict = { 0: permissionDecision ?? (note ? "note" : "pass"), 2: "deny" }[exitCode] ?? "failed";
  const codes = [...text.matchAll(/^(?:warning: )?\S+ \[([\w-]+)\]: /gm)].map(([, code]) => code);
  return { exitCode, stdout, stderr, reply, verdict, text, codes };
}

/** Runs `vinaya agent hook` on a call, or on the text of a shell command. */
export async function agentHook(repo, call, options = {}) {
  const payload = { session_id: "s1", cwd: repo.dir, ...(typeof call === "string" ? shellCall(call) : call) };
  return heard(await repo.vinaya("agent", "hook", { input: JSON.stringify(payload), ...options }));
}
