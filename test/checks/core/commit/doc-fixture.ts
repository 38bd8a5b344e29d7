import { repoOnGitHub } from "../../../support/judging.js";

export const OWNERS = ".vinaya/doc-owners";
export const POINTER = "handbook/login.md#sessions";
export const PAGE = "https://intranet.example.org/hosting#dns";
export const WAIVER = "vinaya/waiver:docs";
export const SOURCE = "server/auth/session.ts";

export const files = {
  [OWNERS]: `# Who documents what\nserver/auth/**  ${POINTER}\ndeploy/*.tf  ${PAGE}  # kept by ops\n`,
  "handbook/login.md": "# Login\n",
  [SOURCE]: "// How long a session lasts.\nexport const MINUTES = 30;\n",
};

export const CODE_CHANGE = { [SOURCE]: "// How long a session lasts.\nexport const MINUTES = 45;\n" };
export const COMMENT_CHANGE = { [SOURCE]: "/*\n Idle time allowed.\n*/\n\nexport const MINUTES = 30;\n" };
export const DOC_CHANGE = { "handbook/login.md": "# Login\n\nA session lasts 45 minutes.\n" };

/** A code change with no doc, open as pull request 7 on a forge whose one principal is Noor. */
export async function underReview(pull = {}) {
  const { repo, github } = await repoOnGitHub({ files }, { pageSize: 2 });
  await repo.commit(CODE_CHANGE);
  github.setConfig({ principals: ["Noor"] });
  github.addPullRequest({ number: 7, ...pull });
  return { repo, github };
}
