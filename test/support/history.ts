import { expect } from "vitest";

/** Adds one commit for each message or `{ message, files }`, byte for byte, with one git process. Gives their ids. */
export async function commitAll(repo, messages) {
  const branch = await repo.git("symbolic-ref", "HEAD");
  const start = await repo.git("rev-parse", "HEAD");
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const edit = ([path, text]) => (text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`);
  const input = messages.map(
    (one, at) =>
      `commit ${branch}\ncommitter Test <test@example.com> ${1_700_000_000 + at} +0000\n` +
      `${data(one.message ?? one)}${at === 0 ? `from ${start}\n` : ""}` +
      `${Object.entries(one.files ?? {})
        .map(edit)
        .join("")}\n`,
  );
  await repo.git("fast-import", "--quiet", { input: input.join("") });
  return (await repo.git("rev-list", "--reverse", `${start}..HEAD`)).split("\n");
}

/** Judges the messages as one history in one run, and gives the findings of each. */
export async function judgeAll(repo, check, messages) {
  const base = await repo.git("rev-parse", "HEAD");
  const ids = await commitAll(repo, messages);
  const { errors, status } = await repo.check(check, "--base", base);
  expect(["pass", "fail", "warn"], JSON.stringify(errors)).toContain(status);
  return ids.map((id) => errors.filter(({ message }) => message.startsWith(id.slice(0, 12))));
}

/** The codes, with a `?` after each warning's. */
export const codesOf = (findings) =>
  findings.map(({ code, severity }) => (severity === "warning" ? `${code}?` : code)).sort();

/** Each row is a message followed by its codes. */
export async function expectCodes(repo, check, rows) {
  const found = await judgeAll(
    repo,
    check,
    rows.map(([message]) => message),
  );
  const label = (one) => (one.message ?? one).slice(0, 600);
  expect(rows.map(([message], at) => [label(message), ...codesOf(found[at])])).toEqual(
    rows.map(([message, ...codes]) => [label(message), ...codes.sort()]),
  );
  return found;
}
