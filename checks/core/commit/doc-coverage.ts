import { type BuiltinCheck, defineCheck } from "../../kit/index.js";
import { DOC_CODES, WAIVER_LABEL } from "../docs/codes.js";
import { evaluateDocs } from "../docs/evaluate.js";

export const docCoverage: BuiltinCheck = defineCheck({
  name: "doc-coverage",
  summary: "Refuses a change to code that leaves the doc bound to it untouched.",
  why: "A doc goes stale one small change at a time. The author of each change is the one who can still tell cheaply whether it is true.",
  details: `\`.vinaya/doc-owners\` binds code to docs, with a glob and a doc on each line:

\`\`\`
# A comment starts at a # that opens the line or follows a space.
server/auth/**    handbook/login.md#sessions
deploy/*.tf       https://intranet.example.org/hosting
cli/              "handbook/command line/"
\`\`\`

A doc is a file, a folder (any change inside it counts) or an \`http(s)\` URL. An \`#anchor\` is for the reader and is not checked. Quote a name that has spaces. Every line whose glob matches a changed, deleted or renamed file applies; Markdown files set off no line. The line is met when its doc exists and changes anywhere on the same branch.

Otherwise, say why in the pull request's body, outside code blocks. Name the doc exactly as the binding does, and follow it with a dash and a note:

| Line | Use it when | Effect |
|---|---|---|
| \`Doc-ack: <url> - <note>\` | The doc is a URL, and you saw to it. | Meets the binding. |
| \`Doc-neutral: <doc> - <note>\` | Only blank lines and whole-line comments changed. | Meets the binding if the files bear that out. |
| \`Doc-unchanged: <doc> - <note>\` | Code changed and the doc is still true. | A warning until CI, which needs the waiver if the repository has principals. |

Comments are known in JavaScript, TypeScript, C, C++, C#, Java, Kotlin, Scala, Swift, Dart, Go, Rust, CSS, shell, YAML, TOML, Python, Ruby and SQL. A shebang, a docstring, a rename and comment-like text inside a string all count as code.

A hook has no body, so it reads the branch's draft, which \`vinaya pr draft --add '<line>'\` appends to, and then the branch's open pull request. It waits less than 2 seconds for the forge.

The label \`${WAIVER_LABEL}\` lifts every binding for a pull request, provided that a principal was the last to add it. If the forge cannot be reached, nothing is waived.`,
  codes: DOC_CODES,
  env: ["BASE_SHA", "VINAYA_PUSH_REFS", "PR_BODY", "PR_BODY_FILE", "PR_NUMBER", "GITHUB_REPOSITORY"],
  usesForge: "optional",
  validates: "body",
  needs: "nothing",
  run: (context) => evaluateDocs(context, { set: "changed" }),
});
