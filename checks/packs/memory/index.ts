import type { Pack } from "../../kit/index.js";
import { conflicts } from "./conflicts.js";
import { memoryForge } from "./guard.js";
import { memoryMerged } from "./merged.js";
import { options } from "./options.js";
import { memoryPr } from "./pr.js";
import { memoryPrivacy } from "./privacy.js";
import { memoryStore } from "./store.js";
import { memoryTrailers } from "./trailers.js";

export const memory: Pack = {
  name: "memory",
  summary: "Keeps the reasons behind changes in git, and private text out of it.",
  details: `Switch it on with \`packs: { memory: true }\`, and run \`vinaya install\` for its hooks, or \`vinaya init\` if Vinaya is not set up yet. [Memory](../memory.md) describes the trailers, the store and the commands.

\`\`\`yaml
packs:
  memory:
    denylist: ~/.config/private-terms
    requirePaths: [db/migrations/]
    requireTypes: [feat]
\`\`\`

## Beside other packs

| With | Memory trailers |
|---|---|
| \`commit-template\` | Go below the \`---\`, above the co-authors, and may be folded. |
| \`commit-discipline\` | Share the last paragraph with its trailers. |
| \`conventional-commit\` | Must keep to its 100 characters a line, so fold long values. Commitlint counts them as body. A \`body-empty\`, \`body-max-length\`, \`trailer-exists\` or \`signed-off-by\` that leaves no way to write them is refused with \`pack-conflict\`. |`,
  checks: [memoryTrailers, memoryPr, memoryMerged, memoryPrivacy, memoryStore],
  options,
  conflicts,
  guards: [memoryForge],
};
