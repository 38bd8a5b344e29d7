// The readers of git's output, against real git. Each case is a history that `git fast-import` writes.
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { ancestry } from "../../apps/cli/src/git/ancestry.js";
import { withAttribute } from "../../apps/cli/src/git/attributes.js";
import { indexModes } from "../../apps/cli/src/git/checkout.js";
import { lastChanges } from "../../apps/cli/src/git/dates.js";
import { addedLines, diffSizes, diffTrees, numstat } from "../../apps/cli/src/git/diff.js";
import { commitsIn, readCommit } from "../../apps/cli/src/git/history.js";
import { exactMoment } from "../../apps/cli/src/git/moment.js";
import { formatPushedRefs, parsePushedRefs } from "../../apps/cli/src/git/push.js";
import { parseAnswers } from "../../apps/cli/src/git/read-ahead.js";
import { movesSince, reflogMark } from "../../apps/cli/src/git/reflog.js";
import { openRepo } from "../../apps/cli/src/git/repo.js";
import { openSeries } from "../../apps/cli/src/git/series.js";
import { indexEntries } from "../../apps/cli/src/git/staging.js";
import { statusRows } from "../../apps/cli/src/git/status.js";
import { openTree } from "../../apps/cli/src/git/tree.js";
import { walkCommits } from "../../apps/cli/src/git/walk.js";
import { emptyRepo } from "../support/repo.js";
import { runs } from "./runs.js";

const textOf = (units, limits) => fc.string({ unit: fc.constantFrom(...units), ...limits });
const name = textOf([...'a é"\\:\t\n-=>{', "1\t2\t"], { minLength: 1, maxLength: 4 });
// A path that starts with a backslash or a drive counts as absolute.
const path = fc
  .array(name, { minLength: 1, maxLength: 2 })
  .map((names) => `${names.join("d/")}f`)
  .filter((file) => !/^(a:)?\\/.test(file));
const lookalikes = ["diff --git 0 0", "@@ -1 +7,2 @@", "commit 1", "parent 2", "tree 3", "é", " "];
const lines = fc.array(fc.constantFrom(...lookalikes), { maxLength: 3 });
const history = fc.array(
  fc.record({
    added: fc.uniqueArray(fc.tuple(path, lines), { selector: ([at]) => at, maxLength: 4 }),
    body: lines,
  }),
  { minLength: 2, maxLength: 4 },
);

const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
const octal = (text) =>
  [...Buffer.from(text)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");

async function opened(user) {
  const { value: repo } = await openRepo(user.dir, user.env);
  onTestFinished(() => repo.objects.close());
  return repo;
}

/** Each commit appends numbered lines to its files, so what it added is known without a diff. */
async function written(repo, branch, steps) {
  const files = new Map();
  const commits = steps.map(({ added, body }, at) => {
    const changes = added.map(([file, more]) => {
      const before = files.get(file) ?? [];
      const fresh = [...more, ""].map((line, n) => `${line} ${at} ${n} ${octal(file)}\n`);
      files.set(file, [...before, ...fresh]);
      const numbers = fresh.map((_, n) => before.length + n + 1);
      return {
        path: file,
        status: before.length > 0 ? "modified" : "added",
        numbers,
        text: files.get(file).join(""),
      };
    });
    return { changes, time: 1_700_000_000 + at, message: `Step ${at}\n\n${body.join("\n")}\n` };
  });
  const stream = commits.flatMap(({ changes, time, message }) => [
    `commit refs/heads/${branch}\ncommitter Zoé <z@example.com> ${time} +0000\n${data(message)}`,
    ...changes.map((change) => `M 100644 inline "${octal(change.path)}"\n${data(change.text)}`),
  ]);
  await repo.git.text(["fast-import", "--quiet"], { input: stream.join("") });
  return { commits, files };
}

const sorted = (paths) => [...paths].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));

test("logs, commits, trees, diffs, the index and the status read back as they were written", async () => {
  const repo = await opened(await emptyRepo());
  const series = openSeries(repo);
  onTestFinished(series.close);
  let count = 0;
  await fc.assert(
    fc.asyncProperty(history, async (steps) => {
      const branch = `b${count++}`;
      const { commits, files } = await written(repo, branch, steps);
      const messages = commits.map(({ message }) => message);
      const logged = await commitsIn(repo, [branch]);
      expect(logged).toMatchObject(messages.map((message) => ({ message, committer: { name: "Zoé" } })));
      const ids = logged.map(({ id }) => id);
      const walked = [];
      for await (const batch of walkCommits(repo, [branch])) walked.push(...batch);
      expect(walked.reverse()).toMatchObject(
        commits.map(({ message, time }, at) => ({ id: ids[at], message, committedAt: time })),
      );
      const byId = Object.fromEntries(ids.map((id, at) => [id, messages[at]]));
      expect(await ancestry(repo, ids.slice(-1), 9)).toEqual({ newest: [ids.toReversed()], messages: byId });
      const objects = await Promise.all(ids.map((id) => readCommit(repo, id)));
      expect(objects.map(({ parents }) => parents)).toEqual(ids.map((_, at) => ids.slice(0, at).slice(-1)));

      const pairs = objects.map(({ tree }, at) => [objects[at - 1]?.tree ?? repo.emptyTree, tree]);
      const diffs = await diffTrees(repo, pairs);
      expect(await diffTrees(series.repo, pairs)).toEqual(diffs);
      const expected = commits.map(({ changes }) =>
        sorted(changes.map((change) => change.path)).map((file) => changes.find((one) => one.path === file)),
      );
      expect(diffs).toMatchObject(
        expected.map((changes) => changes.map(({ path, status }) => ({ path, status }))),
      );
      expect(await addedLines(repo, diffs.flat())).toEqual(expected.flat().map(({ numbers }) => numbers));
      expect(await diffSizes(repo, pairs)).toEqual(
        expected.map((changes) => ({
          files: changes.length,
          insertions: changes.flatMap(({ numbers }) => numbers).length,
        })),
      );
      const times = commits.flatMap(({ changes, time }) =>
        changes.map((change) => [change.path, time * 1000]),
      );
      expect(await lastChanges(repo, branch)).toEqual(new Map(times));

      const { tree: id } = objects.at(-1);
      const [tree, paths] = [openTree(repo, id), sorted(files.keys())];
      const entries = await tree.entries();
      expect(entries.map((entry) => entry.path)).toEqual(paths);
      expect(await openTree(series.repo, id).entries()).toEqual(entries);
      for (const [file, text] of files) expect(String(await tree.read(file))).toBe(text.join(""));
      const counts = (await numstat(repo, repo.emptyTree, id)).map((line) => Number.parseInt(line, 10));
      expect(counts).toEqual(paths.map((file) => files.get(file).length));

      await repo.git.text(["read-tree", id]);
      expect([...(await indexEntries(repo.git)).values()].map(({ entry }) => entry)).toEqual(entries);
      expect([...(await indexModes(repo))]).toEqual(paths.map((file) => [file, "100644"]));
      expect(await statusRows(repo.git)).toEqual(paths.map((file) => [file, "AD"]));
    }),
    runs(8),
  );
});

test("settings, attributes and the reflog read back as they were written", async () => {
  const user = await emptyRepo();
  const commits = [await user.commit({ ".gitattributes": "*af marked\n" }), await user.commit()];
  const remark = textOf([..."aé{}:", "@{1} a", "x y"], { minLength: 1, maxLength: 5 });
  const [paths, remarks] = [fc.uniqueArray(path, { maxLength: 6 }), fc.array(remark, { maxLength: 3 })];
  await fc.assert(
    fc.asyncProperty(name, paths, remarks, async (value, files, messages) => {
      await user.git("config", "--", "team.a b.c.key", value);
      const repo = await opened(user);
      expect(repo.config.get("team.a b.c.key")).toBe(value);
      expect(await withAttribute(repo, "HEAD", "marked", files)).toEqual(
        files.filter((at) => at.endsWith("af")),
      );
      const mark = await reflogMark(repo);
      const moves = messages.map((message) => ({ message, commit: commits.reverse()[1] }));
      for (const { message, commit } of moves)
        await repo.git.text(["update-ref", "-m", message, "HEAD", commit]);
      expect(await movesSince(repo, { mark, at: 0 })).toMatchObject(moves);
    }),
    runs(8),
  );
});

test("of read-ahead answers that were cut off anywhere, exactly the whole ones are taken", () => {
  const answer = fc.array(textOf([..."a \né"], { minLength: 1 })).map((fields) => fields.join("\0"));
  const answers = fc.uniqueArray(fc.tuple(textOf([..."ab -"], { minLength: 1 }), answer), {
    selector: ([key]) => key,
  });
  fc.assert(
    fc.property(answers, textOf([..."a\0\n"]), fc.nat(), (plain, objects, cut) => {
      const read = (bytes) => [...parseAnswers(bytes)].map(([question, given]) => [question, String(given)]);
      const spelled = (rows) =>
        Buffer.from(rows.map(([question, given]) => `${question}\0${given}\0\0\n`).join(""));
      const all = [...plain, ["cat-file --batch", objects]];
      expect(read(spelled(all))).toEqual(all);
      const length = cut % (spelled(plain).length + 1);
      const whole = plain.filter((_, at) => spelled(plain.slice(0, at + 1)).length <= length);
      expect(read(spelled(plain).subarray(0, length))).toEqual(whole);
    }),
    runs(200),
  );
});

test("pushed refs read back with any line end", () => {
  const id = fc.constantFrom("0".repeat(40), "a1".repeat(20), "b2".repeat(32));
  const localRef = fc.constantFrom("refs/heads/é", "HEAD@{1 hour ago}", "(delete)", "a1".repeat(20));
  const ref = fc.record({
    localRef,
    localSha: id,
    remoteRef: textOf([..."aé/"], { minLength: 1 }),
    remoteSha: id,
  });
  fc.assert(
    fc.property(fc.array(ref), fc.constantFrom("\n", "\r\n", "\n\n"), (refs, end) => {
      const text = formatPushedRefs(refs).replaceAll("\n", end) + end;
      expect(parsePushedRefs(text, "main")).toEqual({ ok: true, value: refs });
      expect(parsePushedRefs(`${text}main`, "main").problem.code).toBe("push-refs-invalid");
    }),
    runs(100),
  );
});

test("a time reads back, and lies within its local day", () => {
  const date = fc.date({ min: new Date("1990-01-01"), max: new Date("2090-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(date, (time) => {
      expect(exactMoment(time.toISOString(), "start")).toBe(time.getTime());
      const day = time.toLocaleDateString("sv");
      expect(exactMoment(day, "start")).toBeLessThanOrEqual(time.getTime());
      expect(exactMoment(day, "end")).toBeGreaterThan(time.getTime());
    }),
    runs(100),
  );
});
