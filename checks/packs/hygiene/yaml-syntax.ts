import { MOST_DEPTH } from "../../formats/syntax.js";
import { yamlFaults } from "../../formats/yaml-syntax.js";
import { type BuiltinCheck, type Candidate, defineCheck } from "../../kit/index.js";
import { ENV, MIB, TIMEOUT_MS } from "./files.js";
import { judgeSyntax, syntaxCodes } from "./syntax.js";

export const yamlSyntax: BuiltinCheck = defineCheck({
  name: "yaml-syntax",
  summary: "Refuses a changed YAML file that does not parse, or that has a key twice.",
  why: "A wrong indent in a workflow or a manifest otherwise shows only when it is run or deployed.",
  details: `It reads \`*.yaml\` and \`*.yml\` as YAML 1.2. A file may hold several documents, merge keys (\`<<\`) and any tag, such as CloudFormation's \`!Ref\` or GitLab's \`!reference\`. An alias needs an anchor above it in the same document.

A Helm template is not judged: that is a file with \`{{\` in it, below a \`templates\` folder that has a \`Chart.yaml\` beside it. Nor are files in Git LFS or git-crypt. Put other templates in the check's \`exclude\`.

Nesting past ${MOST_DEPTH} levels is refused, and so are aliases that stand for more than ten million values. A file over 4 MiB gets a warning.`,
  codes: syntaxCodes("yaml"),
  env: ENV,
  timeoutMs: TIMEOUT_MS,
  run: (context) =>
    judgeSyntax(context, {
      name: "yaml",
      mostBytes: 4 * MIB,
      dialectOf: (path) => /\.ya?ml$/i.test(path) || undefined,
      faultsIn: async (text, _, path) =>
        text.includes("{{") && (await isInChart(context, path)) ? [] : yamlFaults(text),
      wayOut: "If the file is a template, add it",
    }),
});

async function isInChart(candidate: Candidate, path: string): Promise<boolean> {
  const folders = Array.from(path.matchAll(/(?<=^|\/)templates\//g), ({ index }) => path.slice(0, index));
  const charts = await Promise.all(folders.map((folder) => candidate.locate(`${folder}Chart.yaml`)));
  return charts.some(({ kind }) => kind === "file");
}
