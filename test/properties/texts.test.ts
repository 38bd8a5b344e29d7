import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeMessage, parseCommitObject } from "../../apps/cli/src/git/commit-object.js";
import { pathMatcher } from "../../apps/cli/src/memory/recall/paths.js";
import { fillFrom } from "../../apps/cli/src/write/fill.js";
import {
  anchored,
  bareTitle,
  closingReferences,
  covers,
  differingObjectives,
  fields,
  finalFooter,
  headings,
  linesUnder,
  parseBody,
  parseObjectives,
  placeBlock,
  taggedItems,
  testPlan,
  withLf,
} from "../../checks/formats/body/index.js";
import { parseCoAuthor } from "../../checks/formats/co-authors.js";
import { subjectOf } from "../../checks/formats/commit-message.js";
import { composed } from "../../checks/formats/composed.js";
import { declarationLine, declares, parseDeclarations } from "../../checks/formats/doc-declarations.js";
import { bodyHash, bodyMarker, bodyMarkers } from "../../checks/formats/frozen-body.js";
import { briefComment, briefHash, postedBriefs } from "../../checks/formats/frozen-brief.js";
import { parseLink, pullRequestOf, readEntries } from "../../checks/formats/memory/entries.js";
import { withMemory } from "../../checks/formats/memory/pr-body.js";
import { parseEntry } from "../../checks/formats/memory/store-entry.js";
import { parseIndex, withIndex } from "../../checks/formats/memory/store-index.js";
import { taskOf, trancheLabel, trancheTaskOf } from "../../checks/formats/task-branch.js";
import { utf8Text } from "../../checks/formats/utf8.js";
import { askedIn } from "../../checks/packs/pull-request/template.js";
import { markdown } from "../support/bodies.js";
import { runs } from "./runs.js";

const one = fc.constantFrom;
const word = one("café", "Menü", "queue", "retry", "한글", "żółw", "x1");
const words = fc.array(word, { minLength: 1, maxLength: 4 }).map((some) => some.join(" "));
const number = fc.integer({ min: 1, max: 999_999 });
const hex = fc.stringMatching(/^[0-9a-f]{40}$/);
const cased = (text) => one(text, text.toLowerCase(), text.toUpperCase());
const list = (item) => fc.array(item, { minLength: 1, maxLength: 4 });
const form = one("NFC", "NFD");

/** A way to save a text that was written with LF. */
const saving = fc
  .tuple(one("", "\uFEFF"), one("\n", "\r\n", "\r"))
  .map(([bom, end]) =>
    Object.assign((text) => bom + text.replaceAll("\n", end), { toString: () => JSON.stringify([bom, end]) }),
  );

const holds = (...given) => fc.assert(fc.asyncProperty(...given), runs(100));

test("any way of saving a body leaves its lines and its hash as they were", () =>
  holds(markdown, saving, async (text, save) => {
    const shapes = ({ lines }) => lines.map(({ offset: _, ...line }) => line);
    expect(withLf(save(text))).toBe(text);
    expect(shapes(parseBody(save(text)))).toEqual(shapes(parseBody(text)));
    expect(await bodyHash(save(text))).toBe(await bodyHash(text));
  }));

test("a block that is placed in a body, however saved, is found again and leaves the hash alone", () =>
  holds(markdown, saving, words, async (text, save, said) => {
    const block = `<!-- VINAYA:EVIDENCE:START -->\n${said}\n<!-- VINAYA:EVIDENCE:END -->`;
    const placed = await placeBlock(save(text), "EVIDENCE", block);
    expect(anchored(parseBody(placed), "EVIDENCE").map((line) => line.text)).toEqual(["", said, ""]);
    expect(await bodyHash(placed)).toBe(await bodyHash(text));
  }));

test("memory that is added to a body, however saved, reaches a squash, and adding it again changes nothing", () =>
  holds(list(words), saving, words, async (paragraphs, save, value) => {
    const entries = [{ key: "Decision", value }];
    const { body } = withMemory(save(`${paragraphs.join("\n\n")}\n`), entries).value;
    expect(readEntries(`Subject\n\n${body}`)).toMatchObject(entries);
    expect(finalFooter(parseBody(body)).map(({ text }) => text)).toEqual([`Decision: ${value}`]);
    expect(withMemory(body, entries).value.body).toBe(body);
  }));

test("a section holds the lines up to the next heading of its level, in any dress", () => {
  const dress = one(
    (title) => `## ${title}`,
    (title) => `## 3. **${title.toUpperCase()}:** ##`,
    (title) => `${title}\n---`,
  );
  return holds(list(fc.tuple(words, dress, words)), saving, async (sections, save) => {
    const text = sections.map(([title, dressed, said]) => `${dressed(title)}\n${said}\n> ## quoted\n`);
    const { lines } = parseBody(save(text.join("\n")));
    expect(headings(lines).map((found) => [bareTitle(found), linesUnder(lines, found)[0].text])).toEqual(
      sections.map(([title, , said]) => [title.toLowerCase(), said]),
    );
  });
});

test("a field reads the same in any dress, and is none in code", () =>
  holds(
    one("", "- ", "## ", "For: me · "),
    one("", "**", "_"),
    cased("Tier"),
    words,
    async (mark, bold, label, value) => {
      const line = `${mark}${bold}${label}:${bold} ${value}`;
      const { lines } = parseBody(`\`\`\`\n${line}\n\`\`\`\n\`${line}\`\n\n${line}`);
      expect(fields(lines, "tier").map((field) => [field.line.number, field.value])).toEqual([[6, value]]);
    },
  ));

test("closing references come in order, and only after their keyword", () => {
  const keyword = one("Closes", "fix", "Resolved:", "**Fixes**").chain(cased);
  return holds(list(fc.tuple(keyword, number)), saving, async (references, save) => {
    const lines = references.map(([said, issue]) => `${said} #${issue}, prefix #1, \`fixes #2\`, see #3`);
    expect(closingReferences(parseBody(save(lines.join("\n"))))).toEqual(
      references.map(([, issue]) => issue),
    );
  });
});

test("a test plan gives each tagged step with its box, and none from another section", () => {
  const step = fc.tuple(
    one("-", "*", "1."),
    one(" ", "x", "X"),
    one("principal", "agent").chain(cased),
    words,
  );
  return holds(cased("## Test Plan"), list(step), saving, async (heading, steps, save) => {
    const lines = steps.map(([mark, tick, tag, text]) => `${mark} [${tick}] **[${tag}]** ${text}`);
    const body = parseBody(save([heading, ...lines, "## Later", "- [ ] **[agent]** no"].join("\n")));
    expect(taggedItems(testPlan(body)).map(({ box, tag, text }) => [box, tag, text])).toEqual(
      steps.map(([, tick, tag, text]) => [tick === " " ? "unticked" : "ticked", tag.toLowerCase(), text]),
    );
  });
});

test("a template asks for each section that it does not call optional", () =>
  holds(list(fc.tuple(words, fc.boolean())), saving, async (sections, save) => {
    const text = sections.map(
      ([title, optional]) => `## ${title}\n<!-- ${optional ? "Optional." : "Say it."} -->\n`,
    );
    expect(askedIn(parseBody(save(text.join("\n"))))).toEqual(
      sections.flatMap(([title, optional]) => (optional ? [] : title)),
    );
  }));

test("a declaration excuses its own pointer and kind, and no other", () => {
  const kind = one("ack", "neutral", "unchanged");
  return holds(kind, kind, words, form, saving, async (written, asked, name, accents, save) => {
    const line = declarationLine(written, `docs/${name} - 2.md`, "still true").normalize(accents);
    const found = await parseDeclarations(save(`Text\n\n- ${line}\n`));
    expect(declares(found, asked, `docs/${name} - 2.md`)).toBe(written === asked);
    expect(declares(found, asked, `docs/${name}.md`)).toBe(false);
  });
});

test("the form of its accents never sets a folder or an objective apart from itself", () =>
  holds(word, form, form, async (name, typed, stored) => {
    const objectives = (accents) =>
      parseObjectives(parseBody(`## Objectives\nO1. ${name.normalize(accents)}`)).value;
    expect(covers(`src/${name.normalize(typed)}`, `src/${name.normalize(stored)}/a.ts`)).toBe(true);
    expect(differingObjectives(objectives(typed), objectives(stored))).toEqual([]);
    expect(pathMatcher([name.normalize(typed)], "/repo", "/repo")(`${name}/a.ts`)).toBe(true);
    expect(pathMatcher([`:!${name.normalize(typed)}`], "/repo", "/repo")(`${name}/a.ts`)).toBe(false);
  }));

test("a frozen brief and a body's marker read back from a comment, however it was saved", () =>
  holds(markdown, number, saving, async (text, version, save) => {
    const hash = await briefHash(text);
    const [brief] = postedBriefs([{ body: save(await briefComment(text, version)) }]);
    expect(brief).toMatchObject({ version, hash, text });
    const comments = [`${bodyMarker(hash)}\n${text}`, `Quoting:\n${bodyMarker(hash)}`];
    expect(bodyMarkers(comments.map((body) => ({ body: save(body) }))).map((found) => found.hash)).toEqual([
      hash,
    ]);
  }));

test("a task's branch and its Issue's title name the same task", () => {
  const name = fc.stringMatching(/^[a-z0-9][a-z0-9._]{0,8}$/);
  return holds(name, name, one(" — ", "–", " - "), words, number, async (tranche, id, dash, text, issue) => {
    const title = `[${tranche.toUpperCase()}] ${id}${dash}${text}`;
    const task = trancheTaskOf({ title, labels: ["bug", trancheLabel(tranche)] });
    expect(taskOf(`task/${tranche}/${id}`)).toEqual({ kind: "tranche", ...task });
    expect(trancheTaskOf({ title, labels: [trancheLabel(`${tranche}x`)] })).toBeUndefined();
    expect(taskOf(`task/issue-${issue}`)).toEqual({ kind: "issue", issue });
  });
});

test("a commit object gives its headers, whatever its signature and its message look like", () => {
  const line = one("", "parent 1234", "tree 5678", "encoding koi8-r", " indented", "café");
  return holds(
    hex,
    fc.array(hex, { maxLength: 3 }),
    number,
    list(line),
    fc.array(line),
    one("utf8", "latin1"),
    async (tree, parents, time, signature, lines, encoding) => {
      const headers = [
        `tree ${tree}`,
        ...parents.map((id) => `parent ${id}`),
        `committer Ada 1 <a@example.com> ${time} +0100`,
        `gpgsig ${signature.join("\n ")}`,
        ...(encoding === "latin1" ? ["encoding ISO-8859-1"] : []),
      ];
      const parts = parseCommitObject(Buffer.from(`${headers.join("\n")}\n\n${lines.join("\n")}`, encoding));
      expect(parts).toMatchObject({ tree, parents, committedAt: time, headers: { length: headers.length } });
      expect(decodeMessage(parts)).toBe(lines.join("\n"));
    },
  );
});

test("the subject is the first line with text, and a pull request is filled from it", () =>
  holds(one("", "\uFEFF", "\n \n"), words, one("\n", " \r\n"), words, async (above, subject, end, text) => {
    expect(subjectOf(`${above}${subject}${end}${end}${text}`)).toBe(subject);
    const commits = [{ parents: ["a"], message: `${above}${subject}\n\n${text}\n` }];
    expect(fillFrom(commits, "topic")).toEqual({ title: subject, text });
  }));

test("a co-author reads back, and needs both a name and an address", () =>
  holds(words, fc.emailAddress().chain(cased), async (name, email) => {
    expect(parseCoAuthor(`${name} <${email}>`)).toEqual({ name, email: email.toLowerCase() });
    for (const part of [name, `<${email}>`, `${name} ${email}`]) expect(parseCoAuthor(part)).toBeUndefined();
  }));

test("a link and a forge's message give the number that they name", () =>
  holds(one("#", "PR #", "pr#", "MR !"), number, hex, words, async (mark, pr, hash, text) => {
    expect([`${mark}${pr}`, hash.toUpperCase(), `${mark}${pr}, #1`].map(parseLink)).toEqual([
      { pr },
      { hash },
      undefined,
    ]);
    const messages = [
      `${text} (#${pr})\n\nAfter (#1)`,
      `Merge pull request #${pr} from a/b\n\n${text}`,
      `${text}\n\nSee merge request a/b!1\n\nSee merge request a/b!${pr}\r\n`,
    ];
    expect(messages.map(pullRequestOf)).toEqual([pr, pr, pr]);
    expect(pullRequestOf(`${text}\n\nAfter (#${pr})`)).toBeUndefined();
  }));

test("a memory entry and its index read the same however they were saved", () =>
  holds(
    words,
    words,
    cased("Description"),
    one(" ", "\u00A0"),
    saving,
    async (description, body, key, space, save) => {
      const text = `\n---\nname: a\n${key}:${space}${description}\ntype: Gotcha\n---\n\n${body}\n\n`;
      const { value } = await parseEntry(Buffer.from(save(text)));
      expect(value).toEqual({ name: "a", description, type: "gotcha", paths: [], body });
      const readme = withIndex(save(`${body}\n\n## Index\n\n- [old](old.md) — Gone\n\n## More\n`), [value]);
      expect(withLf(readme).trimEnd()).toBe(`${body}\n\n## Index\n\n- [a](a.md) — ${description}\n\n## More`);
      expect(parseIndex(readme).lines).toMatchObject([{ name: "a", description }]);
    },
  ));

test("only UTF-8 is text, and it keeps its bytes", () =>
  holds(words, saving, async (said, save) => {
    const text = save(`é ${said}\n`);
    expect(utf8Text(Buffer.from(text))).toBe(text);
    for (const encoding of ["utf16le", "latin1"])
      expect(utf8Text(Buffer.from(text, encoding))).toBeUndefined();
  }));

test("composing in pieces gives what composing at once does", () =>
  holds(fc.string({ unit: "grapheme" }), one("NFC", "NFKC"), async (text, wanted) => {
    expect(composed(text.normalize("NFD"), wanted)).toBe(text.normalize(wanted));
  }));
