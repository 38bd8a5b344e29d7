import { posix } from "node:path";
import { SCRIPT_GLOB } from "../../formats/comments/script.js";
import { FILE_READ_TEXTS, type FileRead, fileReads } from "../../formats/file-reads.js";
import { type WorkspacePackage, workspacePackages } from "../../formats/workspaces.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { expectedPaths } from "./expected-paths.js";
import { scanTree } from "./scan.js";

const CODES = {
  "read-leaves-package": {
    meaning: "A script reads a file outside its own package.",
    cure: "Move the file into the package, or have its package export it and depend on that.",
  },
  "read-not-found": {
    meaning: "A script reads a path that the repository does not have.",
    cure: "Correct the path or commit the file. If a build makes it, list it in `.gitignore`.",
  },
  "workspace-unreadable": {
    meaning: "A `package.json` or `pnpm-workspace.yaml` does not parse, so the packages are unknown.",
    cure: "Correct the file that the finding names.",
  },
} as const;

type Warning = Finding<keyof typeof CODES>;

export const workspaceEscape: BuiltinCheck = defineCheck({
  name: "workspace-escape",
  summary:
    "Warns when a script in a workspace package reads a file that is outside the package, or is missing.",
  why: "Such a read is a dependency that no manifest shows. Build caches and test selection miss it, and it breaks once the package is published.",
  details: `The packages are those of \`pnpm-workspace.yaml\` or the root \`package.json\`'s \`workspaces\`. A repository with none passes. In their JavaScript and TypeScript, two forms are read:

- \`readFile(…)\` and \`readFileSync(…)\`, when the first argument is a literal that starts with \`./\` or \`../\`;
- \`new URL(<relative literal>, import.meta.url)\`.

The path is taken from the script's folder. Imports, computed paths, comments and strings are passed over.

A path inside the package does not count as missing if a \`.gitignore\` covers it, if it is the \`.js\` name of a TypeScript file, or if it starts with the name of one of the package's dependencies.

The whole tree is judged, and every finding is a warning. To accept what a script reads, list the script under the check's \`exclude\`.`,
  codes: CODES,
  scope: "full",
  timeoutMs: 30_000,
  advisory: true,

  async run(context): Promise<Warning[]> {
    const packages = await workspacePackages(context);
    if (packages.ok && packages.value.length === 0) return [];
    const { items } = await scanTree(context, {
      globs: [SCRIPT_GLOB],
      texts: FILE_READ_TEXTS,
      parse: fileReads,
    });
    if (items.length === 0) return [];
    if (!packages.ok) return [{ ...packages.problem, code: "workspace-unreadable", severity: "warning" }];

    const byFolder = new Map(packages.value.map((found) => [found.dir, found]));
    const isExpected = expectedPaths(context);

    async function judge({ file, line, path }: FileRead & { file: string }): Promise<Warning[]> {
      const own = ownerOf(file, byFolder);
      if (own === undefined) return [];
      const warn = (code: keyof typeof CODES, message: string): Warning[] => [
        { code, severity: "warning", message, hint: CODES[code].cure, file, line },
      ];
      const target = posix.join(posix.dirname(file), path).replace(/\/$/, "");
      const other = ownerOf(target, byFolder);
      if (other !== own) {
        const where = other ? `, into ${other.name ?? other.dir}` : "";
        return warn("read-leaves-package", `${path} leaves the package ${own.name ?? own.dir}${where}.`);
      }
      // Bundlers look such a name up as they would an import.
      if (own.dependencies.includes(path.split("/")[0] ?? "") || (await isExpected(target))) return [];
      return warn("read-not-found", `${path} was not found: the repository has no ${target}.`);
    }
    return (await Promise.all(items.map(judge))).flat();
  },
});

/** The innermost package that holds the path. */
function ownerOf(
  path: string,
  byFolder: ReadonlyMap<string, WorkspacePackage>,
): WorkspacePackage | undefined {
  if (path.split("/")[0] === "..") return undefined;
  return byFolder.get(path) ?? (path === "." ? undefined : ownerOf(posix.dirname(path), byFolder));
}
