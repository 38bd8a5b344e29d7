import { posix } from "node:path";
import { SCRIPT_GLOB } from "../../formats/comments/script.js";
import { FILE_READ_TEXTS, fileReads } from "../../formats/file-reads.js";
import { type WorkspacePackage, workspacePackages } from "../../formats/workspaces.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { onceEach } from "../../kit/once-each.js";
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
type Fault = Pick<Warning, "code" | "message">;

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
    const packages = await workspacePackages({
      read: context.read,
      // A search for nothing is a list that does not go through the whole tree each time.
      list: async (globs) => (await context.search(globs, [""])).map(({ path }) => path),
    });
    if (packages.ok && packages.value.length === 0) return [];
    const { items } = await scanTree(context, {
      globs: [SCRIPT_GLOB],
      texts: FILE_READ_TEXTS,
      parse: fileReads,
    });
    if (items.length === 0) return [];
    if (!packages.ok) return [{ ...packages.problem, code: "workspace-unreadable", severity: "warning" }];

    const byFolder = new Map(packages.value.map((found) => [found.dir, found]));
    const ownerOf: (path: string) => WorkspacePackage | undefined = onceEach((path) =>
      path === ".."
        ? undefined
        : (byFolder.get(path) ?? (path === "." ? undefined : ownerOf(folderOf(path)))),
    );
    const isExpected = expectedPaths(context);

    async function faultOf(folder: string, path: string): Promise<Fault | undefined> {
      const own = ownerOf(folder);
      if (own === undefined) return undefined;
      const target = posix.join(folder, path).replace(/\/$/, "");
      const other = ownerOf(target);
      if (other !== own) {
        const where = other ? `, into ${other.name ?? other.dir}` : "";
        return {
          code: "read-leaves-package",
          message: `${path} leaves the package ${own.name ?? own.dir}${where}.`,
        };
      }
      // Bundlers look such a name up as they would an import.
      if (own.dependencies.includes(path.split("/")[0] ?? "") || (await isExpected(target))) return undefined;
      return { code: "read-not-found", message: `${path} was not found: the repository has no ${target}.` };
    }

    const faultIn = onceEach((folder) => onceEach((path) => faultOf(folder, path)));
    const faults = await Promise.all(items.map(({ file, path }) => faultIn(folderOf(file))(path)));
    return items.flatMap(({ file, line }, at): Warning | [] =>
      faults[at] ? { ...faults[at], severity: "warning", hint: CODES[faults[at].code].cure, file, line } : [],
    );
  },
});

function folderOf(path: string): string {
  return path.includes("/") ? path.slice(0, path.lastIndexOf("/")) : ".";
}
