import type { Pack } from "../../kit/index.js";
import { brokenSymlinks } from "./broken-symlinks.js";
import { caseCollisions } from "./case-collisions.js";
import { conflictMarkers } from "./conflict-markers.js";
import { jsonSyntax } from "./json-syntax.js";
import { largeFiles } from "./large-files.js";
import { lockfileSync } from "./lockfile-sync/index.js";
import { secrets } from "./secrets.js";
import { yamlSyntax } from "./yaml-syntax.js";

export const hygiene: Pack = {
  name: "hygiene",
  summary: "Everyday checks on the changed files that need no other tool.",
  details: `Switch it on with \`vinaya init --hygiene\`, or with \`packs: { hygiene: true }\` in the config. Options take the place of \`true\`, and each check is [adjusted](../configuration.md#packs) under its own name:

\`\`\`yaml
packs:
  hygiene:
    maxFileKb: 2048
checks:
  yaml-syntax: { exclude: test/fixtures/ }
  lockfile-sync: false
\`\`\`

The checks judge what the branch changes, as git holds it, so a file that nobody touches stops nobody. To judge every tracked file once, as when you take the pack on, run \`vinaya check --all --all-files\`.`,
  checks: [
    secrets,
    largeFiles,
    conflictMarkers,
    caseCollisions,
    brokenSymlinks,
    jsonSyntax,
    yamlSyntax,
    lockfileSync,
  ],
};
