import fc from "fast-check";
import { expect, test } from "vitest";
import { claimsInMarkdown, claimsInScript, withoutClaims } from "../../../checks/formats/claims.js";
import { fileReads } from "../../../checks/formats/file-reads.js";
import { quotationsIn } from "../../../checks/formats/quotations.js";
import { trancheOf, trancheTaskOf } from "../../../checks/formats/task-branch.js";
import { runs } from "../../properties/runs.js";

const word = fc.stringMatching(/^[a-z][a-z0-9.]{0,7}$/);
const some = (...items) => fc.array(fc.constantFrom(...items), { maxLength: 6 });
const holds = (...args) => fc.assert(Reflect.apply(fc.property, fc, args), runs(200));

const READ = "readFile('./decoy')";
const MARKER = "VINAYA:CLAIM: decoy absent:x";
const scriptLines = some(
  "",
  `/* ${READ} */`,
  `a = b / c; // ${READ}`,
  `s = "${READ} // ${MARKER}";`,
  `r = /['"\`]/;`,
  `t = \`${READ} \${{ a: "}" }.a}\`;`,
);
const markdownBlocks = some("# Title", "- item", "<!-- note -->", `~~~\n<!-- ${MARKER} -->\n~~~`, "`` ` ``");

test("a read and a claim are found on their lines, whatever script surrounds them", () => {
  const quote = fc.constantFrom("'", '"', "`");
  holds(
    scriptLines,
    scriptLines,
    word,
    quote,
    fc.constantFrom("", " ", "/**/"),
    (above, below, name, q, gap) => {
      const read = `fs.readFileSync${gap}(${gap}${q}../${name}${q}${gap}); new URL(${q}${name}${q},${gap}import.meta.url)`;
      const text = [...above, `// VINAYA:CLAIM: ${name}`, read, ...below].join("\n");
      const line = above.length + 2;
      expect(fileReads(text)).toEqual([
        { line, path: `../${name}` },
        { line, path: name },
      ]);
      expect(claimsInScript(text)).toEqual([{ line: line - 1, pin: name }]);
    },
  );
});

test("a claim and a quotation are found, whatever Markdown surrounds them", () => {
  const wrap = fc.constantFrom(["", ""], ["`", "`"], ["`` ", " ``"], ["\n```sh\n", "\n```\n"]);
  holds(markdownBlocks, markdownBlocks, word, word, wrap, (above, below, path, text, [open, close]) => {
    const quotation = `<!-- AEG:QUOTES-FILE:START:${path} -->${open}${text}${close}<!-- AEG:QUOTES-FILE:END -->`;
    const top = [...above, `<!--VINAYA:CLAIM:${path}-->`].join("\n\n");
    const page = [top, quotation, ...below].join("\n\n");
    const line = top.split("\n").length;
    expect(claimsInMarkdown(page)).toEqual([{ line, pin: path }]);
    expect(quotationsIn(page)).toEqual([{ line: line + 2, path, text }]);
    expect(withoutClaims(page)).not.toContain("CLAIM");
  });
});

test("an interpolated path is no literal, and code inside a template is code", () => {
  expect(fileReads(`readFile(\`./\${name}\`); \`\${readFile(\n"./it\\"s")}\``)).toEqual([
    { line: 1, path: './it"s' },
  ]);
});

test("long runs of openings are read to the end", () => {
  for (const piece of [" ", "*", "* ", "readFile('", "readFile(`\\", "new ", "<!-- AEG:QUOTES-FILE:END"]) {
    const text = `${piece.repeat(300_000 / piece.length)}\nAEG:CLAIM`;
    expect([fileReads(text), claimsInScript(text), withoutClaims(text).includes("CLAIM")]).toEqual([
      [],
      [],
      false,
    ]);
  }
});

test("an Issue is a task when its title and a label name the same tranche", () => {
  holds(word, word, fc.constantFrom(" — ", "–", " - "), (tranche, id, dash) => {
    const title = ` [${tranche.toUpperCase()}] ${id}${dash}Refunds`;
    const labels = ["bug", `Vinaya/Tranche:${tranche}`];
    expect([trancheTaskOf({ title, labels }), trancheOf(labels)]).toEqual([{ tranche, id }, tranche]);
    expect(trancheTaskOf({ title, labels: [`vinaya/tranche:${tranche}x`] })).toBeUndefined();
    expect(trancheTaskOf({ title: `[${tranche}] ${id} Refunds`, labels })).toBeUndefined();
  });
});
