/**
 * Makes a history with one git process, and leaves `main` at its last commit. A commit is a message or
 * `{ message, parents, time, files }`, where `parents` are indexes: the commit before, unless set. Gives the ids.
 */
export async function importGraph(repo, commits) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const input = commits.map((one, at) => {
    const { message = one, parents = at === 0 ? [] : [at - 1], time = at, files = {} } = one;
    return [
      `reset refs/heads/main\ncommit refs/heads/main\nmark :${at + 1}\n`,
      `committer Test <test@example.com> ${1_700_000_000 + time * 86_400} +0000\n${data(message)}`,
      ...parents.map((parent, nth) => `${nth === 0 ? "from" : "merge"} :${parent + 1}\n`),
      ...Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
      `get-mark :${at + 1}\n`,
    ].join("");
  });
  return (await repo.git("fast-import", "--quiet", "--force", { input: input.join("") })).split("\n");
}

export async function recalled(repo, ...args) {
  const { exitCode, stdout, stderr } = await repo.vinaya("memory", "recall", "--json", ...args);
  if (exitCode !== 0) throw new Error(stderr);
  return JSON.parse(stdout).data;
}

export const subjects = ({ commits }) => commits.map(({ subject }) => subject);
