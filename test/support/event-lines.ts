// Lines as the log holds them, for what no real run can give: old dates, great numbers and bad input.

export function eventAt(ts, { meta = {}, subject = {}, ...body } = {}) {
  return {
    meta: { schema: 1, ts: new Date(ts).toISOString(), run_id: "r", seq: 0, stage: "pre-commit", ...meta },
    subject: { branch: "main", ...subject },
    ...{ kind: "gate", event: "checked", check: "t/a", outcome: "fail" },
    ...body,
  };
}

export function ndjson(...events) {
  return events.map((event) => `${typeof event === "string" ? event : JSON.stringify(event)}\n`).join("");
}

/** `vinaya log --json …`: its `data`, with the exit code and standard error. */
export async function logged(repo, ...args) {
  const { exitCode, stdout, stderr } = await repo.vinaya("log", "--json", ...args);
  return { ...JSON.parse(stdout).data, exitCode, stderr };
}
