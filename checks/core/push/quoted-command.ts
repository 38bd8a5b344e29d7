import { QUOTATION_TEXTS, type Quotation, quotationsIn } from "../../formats/quotations.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { onceEach } from "../../kit/once-each.js";
import { MARKDOWN_GLOB, scanTree, UNREADABLE_CODES, unreadableMarkdown } from "./scan.js";

const CODES = {
  "quote-stale": {
    meaning: "The cited file does not hold the marked text.",
    cure: "Copy the text from the file again, or take the markers off.",
  },
  "quote-no-file": {
    meaning: "The cited path is missing, a folder or a submodule.",
    cure: "Cite a tracked file by its path from the root, or take the markers off.",
  },
  "quote-outside": {
    meaning: "The cited path is absolute or leads out of the repository.",
    cure: "Cite a file inside the repository by its path from the root.",
  },
  "quote-invalid": {
    meaning: "A marker is misspelled, has no partner, or marks nothing.",
    cure: "Put `<!-- VINAYA:QUOTES-FILE:START:<path> -->` before the text and `<!-- VINAYA:QUOTES-FILE:END -->` after it.",
  },
  ...UNREADABLE_CODES,
} as const;

type Fault = { code: keyof typeof CODES; message: string };

export const quotedCommand: BuiltinCheck = defineCheck({
  name: "quoted-command",
  summary: "Warns when a marked quotation in a doc is no longer in the file that it was copied from.",
  why: "A guide that shows the command that CI runs misleads its readers from the day that CI runs another.",
  details: `Mark the quotation in Markdown, with the path of its source from the repository root:

\`\`\`markdown
Before you push, run
<!-- VINAYA:QUOTES-FILE:START:.github/workflows/ci.yml -->\`make lint\`<!-- VINAYA:QUOTES-FILE:END -->.
\`\`\`

The markers may hold plain text, inline code or one code block. That text is trimmed and must then be in the file exactly, inner line breaks and indentation included. The prefix \`AEG:\` is read as well as \`VINAYA:\`.

The whole tree is judged, apart from \`node_modules\` and the check's \`exclude\`. Unmarked text, and markers inside code, are ignored. Every finding is a warning.`,
  codes: CODES,
  scope: "full",
  advisory: true,

  async run(context) {
    const scan = { globs: [MARKDOWN_GLOB], texts: QUOTATION_TEXTS, parse: quotationsIn };
    const { items, unreadable } = await scanTree(context, scan);
    const [locate, read] = [onceEach(context.locate), onceEach(context.read)];

    async function faultOf(quotation: Quotation & { file: string }): Promise<Fault | undefined> {
      if ("fault" in quotation) return { code: "quote-invalid", message: `This marker ${quotation.fault}.` };
      const { path, text, file } = quotation;
      const location = await locate(path);
      if (location.kind === "outside") {
        const message = `The quoted file ${path} is absolute or leads out of the repository, so it was not read.`;
        return { code: "quote-outside", message };
      }
      if (location.kind !== "file") {
        return { code: "quote-no-file", message: `The quoted file ${path} is not a tracked file.` };
      }
      const source = (await read(path)) ?? "";
      // A page that cites itself holds the text once in the quotation.
      if ((location.entry.path === file ? source.replace(text, "") : source).includes(text)) return undefined;
      const [opening = ""] = text.slice(0, 80).split("\n");
      return {
        code: "quote-stale",
        message: `${path} does not hold "${opening}${opening === text ? "" : "…"}".`,
      };
    }

    const faults = await Promise.all(items.map(faultOf));
    const findings = items.flatMap(({ file, line }, at): Finding<Fault["code"]>[] =>
      faults[at] ? [{ ...faults[at], hint: CODES[faults[at].code].cure, file, line }] : [],
    );
    return [...unreadable.map(unreadableMarkdown), ...findings].map((finding) => ({
      ...finding,
      severity: "warning" as const,
    }));
  },
});
