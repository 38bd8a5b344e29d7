import fc from "fast-check";
import { expect, test } from "vitest";
import { sieveFor } from "../../apps/cli/src/memory/recall/sieve.js";
import { ENTRY_KEYS, parseLink, pullRequestOf, readEntries } from "../../checks/formats/memory/entries.js";
import { liveEntries, Supersession } from "../../checks/formats/memory/supersession.js";

const SEEDED = { seed: 7, numRuns: 300 };
const read = (message) => readEntries(message).map(({ key, value }) => `${key}: ${value}`);

test.each([
  ["Decision: the subject", []],
  ["s\nDECISION:tight", ["Decision: tight"]],
  ["s\n\nDecision:\n  below", ["Decision: below"]],
  ["s\n\nDecision: a\n \n  b", ["Decision: a"]],
  ["s\n\nDecision: a\ndecision: a\nGotcha: a", ["Decision: a", "Gotcha: a"]],
  ["s\n\n Decision: a\n- Gotcha: b\n**Learning:** c\nDecisions: d\nGotcha: ", []],
  ["s\n\n````\n```\nDecision: a\n````\nGotcha: b", ["Gotcha: b"]],
  ["s\n\n```\nDecision: a\n~~~\nGotcha: b\n~~~", ["Decision: a"]],
  ["s\n\n```x``` inline\nDecision: a\n```", ["Decision: a"]],
])("%j has %j", (message, entries) => expect(read(message)).toEqual(entries));

test("links and subjects name pull requests", () => {
  expect(["PR #12", "#12", "mr !12"].map(parseLink)).toEqual(Array(3).fill({ pr: 12 }));
  expect(parseLink("ABCDEF1")).toEqual({ hash: "abcdef1" });
  for (const bad of ["abcdef", "a".repeat(65), "12", "#0", "#1, #2", "PR #1 too"])
    expect(parseLink(bad)).toBeUndefined();
  const subjects = ["x (#7)", "x (!7)", "Merge pull request #7 from a/b", "x (#7) y", 'Revert "x (#7)"'];
  expect(subjects.map(pullRequestOf)).toEqual([7, 7, 7, undefined, undefined]);
});

test("entries read back as written, however they are folded, cased and buried", () => {
  const entry = fc.record({
    key: fc.constantFrom(...ENTRY_KEYS),
    words: fc.array(fc.stringMatching(/^[!-_a-}]{1,8}$/), { minLength: 1, maxLength: 5 }),
    gap: fc.constantFrom(" ", "\n ", " \n\t  "),
    shout: fc.boolean(),
    after: fc.constantFrom("", "\n", "\nprose", "\n---------\n", "\n```\nGotcha: fenced\n```"),
  });
  fc.assert(
    fc.property(fc.array(entry), fc.constantFrom("\n", "\r\n"), (entries, eol) => {
      const written = entries.map(
        (e) => `${e.shout ? e.key.toUpperCase() : e.key}: ${e.words.join(e.gap)}${e.after}`,
      );
      const expected = new Set(entries.map(({ key, words }) => `${key}: ${words.join(" ")}`));
      expect(read(`subject\n\n${written.join("\n")}`.replaceAll("\n", eol))).toEqual([...expected]);
    }),
    SEEDED,
  );
});

test("recall's sieve keeps every message with a value that matches", () => {
  const tokens = [..."aaabbB .|*?+^$-", "\\b", "\\s", "\\|", "\\\\", "\\x61", "(a|b)", "[ab]", "{0}"];
  const source = fc.array(fc.constantFrom(...tokens), { maxLength: 6 }).map((some) => some.join(""));
  const words = fc.array(fc.stringMatching(/^[abA|-]{1,3}$/), { minLength: 1, maxLength: 3 });
  let sieved = 0;
  fc.assert(
    fc.property(source, words, (text, value) => {
      let matches = false;
      try {
        matches = new RegExp(text, "i").test(value.join(" "));
      } catch {}
      const sieve = matches ? sieveFor(text) : undefined;
      if (sieve) sieved++;
      return sieve?.test(`s\n\nX: ${value.join("\n  ")}`);
    }),
    { seed: 7, numRuns: 5000 },
  );
  expect(sieved).toBeGreaterThan(100);
});

test("a megabyte of unclosed fences, folds or blanks is read", () => {
  for (const filler of ["```x\n", " a\n", " ", "`"]) {
    expect(readEntries(`s\n\nDecision: a\n${filler.repeat(1e6 / filler.length)}x\`\nGotcha: b`)).toHaveLength(
      2,
    );
  }
});

test("in any graph, a commit is superseded by exactly the descendants that name it", () => {
  const node = fc.record({
    parents: fc.array(fc.nat(), { maxLength: 3 }),
    names: fc.array(fc.nat(11), { maxLength: 2 }),
  });
  fc.assert(
    fc.property(fc.array(node, { maxLength: 12 }), (nodes) => {
      const parentsOf = (at) => (at === 0 ? [] : nodes[at].parents.map((n) => n % at));
      const reaches = (from, to) => parentsOf(from).some((parent) => parent === to || reaches(parent, to));
      const newestFirst = [...nodes.keys()].reverse();
      const supersession = new Supersession();
      for (const at of newestFirst) {
        const links = [...new Set(nodes[at].names)].map((n) => ({ pr: n + 1 }));
        const by = supersession.visit({ id: `${at}`, pr: at + 1 }, parentsOf(at).map(String), links);
        expect(by.map(Number)).toEqual(
          newestFirst.filter((n) => nodes[n].names.includes(at) && reaches(n, at)),
        );
      }
      expect(supersession.isComplete).toBe(true);
    }),
    SEEDED,
  );
});

test("a branch's live entries leave out what it replaced itself, and keep its links to the outside", () => {
  const [a, b] = ["a".repeat(40), "b".repeat(40)];
  const live = liveEntries([
    { id: a, parents: [], message: "a\n\nDecision: poll\nSupersedes: PR #3" },
    { id: b, parents: [a], message: "b\n\nDecision: push\nSupersedes: aaaaaaa" },
  ]);
  expect(live).toMatchObject([
    { value: "PR #3", commit: a },
    { value: "push", commit: b },
  ]);
});
