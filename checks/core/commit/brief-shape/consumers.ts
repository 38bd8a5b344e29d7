import { posix } from "node:path";
import { type Body, DASH } from "../../../formats/body/index.js";
import { type WorkspacePackage, workspacePackages } from "../../../formats/workspaces.js";
import { type Candidate, shortList } from "../../../kit/index.js";
import type { BriefFinding } from "./manual.js";
import { section } from "./outline.js";

const OPT_OUT = new RegExp(`consumer-tests: ?none ?${DASH} ?[^\\s]`, "i");

export async function consumerTestFaults(brief: Body, candidate: Candidate): Promise<BriefFinding[]> {
  const surface = section(brief, 4).map(({ prose }) => prose);
  const paths = [...new Set(surface.flatMap(pathsIn))];
  const optedOut = surface.some((line) => OPT_OUT.test(line.replace(/[*`]/g, "").replace(/\s+/g, " ")));
  if (paths.length === 0 || optedOut) return [];
  const workspace = await workspacePackages(candidate);
  if (!workspace.ok) return [{ ...workspace.problem, code: "brief-workspaces-unreadable" }];

  // A package may lie inside another's folder, and the inner one owns its files.
  const innerFirst = workspace.value.toSorted((a, b) => b.dir.length - a.dir.length);
  const ownerOf = (path: string): WorkspacePackage | undefined =>
    innerFirst.find(({ dir }) => dir === "." || path === dir || path.startsWith(`${dir}/`));
  const touched = new Set(paths.map((path) => ownerOf(path)?.name));
  const tested = new Set(paths.filter((path) => /\.test\../.test(posix.basename(path))).map(ownerOf));

  return workspace.value.flatMap((consumer) => {
    const used = consumer.dependencies.filter((name) => touched.has(name));
    if (used.length === 0 || tested.has(consumer)) return [];
    return [
      {
        code: "brief-consumer-tests",
        message: `Section 4 names a path in ${shortList(used)}, but no test in ${consumer.dir}, which depends on it.`,
        hint: `Name a \`*.test.*\` file under ${consumer.dir}/ in section 4, or write \`consumer-tests: none — <reason>\` there.`,
      },
    ];
  });
}

function pathsIn(prose: string): string[] {
  return prose
    .split(/[\s`'",;:<>|]+|\]\(/)
    .filter((word) => word.includes("/"))
    .map((word) => word.replace(/^[([*_]*(?:\.?\/)?|(?<![)\]*_.!?])[)\]*_.!?]+$/g, ""));
}
