import fc from "fast-check";
import { expect, test } from "vitest";
import {
  parseBody,
  placeBlock,
  qualifiedReferences,
  recordedPaths,
  recordOf,
} from "../../../checks/formats/body/index.js";
import { formatEvidence, parseEvidence, spaced } from "../../../checks/formats/evidence.js";
import { bodyHash } from "../../../checks/formats/frozen-body.js";
import { markdown, SEEDED } from "../../support/bodies.js";

const head = "c".repeat(40);
const path = fc
  .string({ minLength: 1, unit: fc.constantFrom(..."ab/ `*_\\<!->é") })
  .filter((text) => /\S/.test(text));
const numstat = fc.array(fc.tuple(fc.nat(99), path).map(([count, name]) => `${count}\t0\t${name}`));
const withEvidence = (body, rows) =>
  placeBlock(body, "EVIDENCE", formatEvidence({ head, numstat: rows, checks: [] }));
const ending = fc.constantFrom("", "\n", "\n## Memory\nKept", "\n\n\n## Memory", "\n\nDecision: yes\n");
const body = fc.tuple(markdown, ending).map((parts) => parts.join(""));

test("an evidence block reads back from any body, and leaves its hash as it was", async () => {
  await fc.assert(
    fc.asyncProperty(body, numstat, numstat, async (text, first, second) => {
      const added = await withEvidence(text, first);
      const refreshed = await withEvidence(added.replaceAll("\n", "\r\n"), second);
      expect(parseEvidence(parseBody(refreshed)).value).toMatchObject({ head, numstat: second.map(spaced) });
      const hash = await bodyHash(text);
      expect([await bodyHash(added), await bodyHash(refreshed)]).toEqual([hash, hash]);
    }),
    SEEDED,
  );
});

test("a word outside the markers always changes the hash", async () => {
  await fc.assert(
    fc.asyncProperty(body, async (text) => {
      expect(await bodyHash(`One\n\n${text}`)).not.toBe(await bodyHash(`Two\n\n${text}`));
    }),
    SEEDED,
  );
});

const RECORD = "<!-- VINAYA:BEYOND-SURFACE:START -->\n- `a`\n<!-- VINAYA:BEYOND-SURFACE:END -->";

test.each([
  ["> 1. [ ] a\n   - [ ] b", "\uFEFF> 1. [X] a \n   - [x] b\n\n", true],
  ["a\n\nb", `a\n\n${RECORD}\n\nb`, true],
  ["a\nb", `a\n${RECORD}\nb`, true],
  ["a[ ]\n```\n- [ ] b\n```", "a[x]\n```\n- [ ] b\n```", false],
  ["```\n- [ ] b\n```", "```\n- [x] b\n```", false],
  ["a <!-- b -->", "a <!-- c -->", false],
  [`~~~\n${RECORD}\n~~~`, `~~~\n${RECORD.replace("`a`", "`b`")}\n~~~`, false],
])("%j and %j have one hash: %s", async (before, after, same) => {
  expect((await bodyHash(before)) === (await bodyHash(after))).toBe(same);
});

test("the bullet for any path records that path", () => {
  fc.assert(
    fc.property(path, (name) => {
      const text = RECORD.replace("- `a`", () => `${recordOf(name)} and \`more\``);
      expect(recordedPaths(parseBody(text))).toEqual([name]);
    }),
    SEEDED,
  );
});

test("a reference to a repository needs its keyword, outside code", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z][\w.-]{0,9}\/[\w.-]{1,9}$/), fc.nat(), (repository, number) => {
      const reference = `${repository}#${number}`;
      const text = `**Fixes:** ${reference}, see ${reference}, prefixes ${reference}, \`fixes ${reference}\`, fixes #1`;
      expect(qualifiedReferences(parseBody(text))).toEqual([{ repository, number }]);
    }),
    SEEDED,
  );
});
