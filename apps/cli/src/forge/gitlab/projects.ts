import { sameName } from "../../../../../checks/formats/names.js";
import { failure, type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import type { Answer } from "../failures.js";
import type { Memo } from "../memo.js";
import type { ForgeClient } from "../port.js";
import { readPrincipals } from "../principals.js";
import { type Api, segment } from "./api.js";
import * as shapes from "./shapes.js";
import { JOB_TOKEN } from "./token.js";

/** What is read of a project and its repository. */
export interface Projects extends Pick<ForgeClient, "defaultBranch" | "branchTip" | "principals"> {
  idOf(project: string): Promise<Outcome<number>>;
  /** Splits a branch of `origin`, or `namespace:branch`. There is no `fork` for a branch of the target. */
  locate(head: string): { branch: string; fork?: string };
  /** Tells "there is no such thing" from "this token cannot see it". */
  orAbsent<T>(asked: Promise<Answer<T>>, within?: string): Promise<Outcome<T | undefined>>;
  orEmpty<T>(asked: Promise<Answer<T[]>>): Promise<Outcome<T[]>>;
}

export const namespaceOf = (project: string): string =>
  project.slice(0, Math.max(0, project.lastIndexOf("/")));

export function gitlabProjects(api: Api, memo: Memo): Projects {
  const { target, fork } = api.site;

  const read = memo.of("project", (project: string) =>
    api.one(`read the project ${project}`, shapes.project, { route: "", project }),
  );

  async function orAbsent<T>(asked: Promise<Answer<T>>, within = target): Promise<Outcome<T | undefined>> {
    const answer = await asked;
    // A job's token may get a 404 for what it has no right to ask, even in a project that it can see.
    if (answer.ok || answer.status !== 404 || api.speaker.token?.from === JOB_TOKEN) return answer;
    const readable = await read(within);
    return readable.ok ? ok(undefined) : readable;
  }

  function locate(head: string): { branch: string; fork?: string } {
    const [branch = "", namespace] = head.split(":").reverse();
    if (namespace === undefined || sameName(namespace, namespaceOf(fork ?? ""))) return { branch, fork };
    if (sameName(namespace, namespaceOf(target))) return { branch };
    return { branch, fork: `${namespace}/${target.split("/").at(-1)}` };
  }

  // The default branch's name could also be that of a tag, which would win.
  const defaultBranchFile = (path: string) =>
    orAbsent(
      api.one(`read ${path} from the default branch`, shapes.fileBytes, {
        route: `repository/files/${segment(path)}`,
        query: { ref: "HEAD" },
      }),
    );

  return {
    locate,
    orAbsent,
    async orEmpty(asked) {
      const list = await orAbsent(asked);
      return list.ok ? ok(list.value ?? []) : list;
    },
    async idOf(project) {
      const found = await read(project);
      return found.ok ? ok(found.value.id) : found;
    },
    principals: memo.of("principals", () => readPrincipals(defaultBranchFile)),
    branchTip: memo.of("tip", (head: string) => {
      const { branch, fork: project } = locate(head);
      const route = `repository/branches/${segment(branch)}`;
      return orAbsent(api.one(`find the branch ${head}`, shapes.branchTip, { route, project }), project);
    }),
    async defaultBranch() {
      const found = await read(target);
      if (!found.ok) return found;
      if (found.value.default_branch) return ok(found.value.default_branch);
      return failure(
        "forge-denied",
        `GitLab names no default branch for ${target}.`,
        "Push a first branch if it has none. Otherwise use a token with at least the role Reporter.",
      );
    },
  };
}
