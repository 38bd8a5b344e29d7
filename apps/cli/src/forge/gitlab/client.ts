import { sameName } from "../../../../../checks/formats/names.js";
import { ok } from "../../../../../checks/kit/outcome.js";
import type { Witness } from "../doubt.js";
import { Memo } from "../memo.js";
import type { Connected, ForgeSource } from "../port.js";
import { Api } from "./api.js";
import { gitlabComments } from "./comments.js";
import { gitlabIssues } from "./issues.js";
import { gitlabMergeRequests } from "./merge-requests.js";
import { gitlabProjects, namespaceOf } from "./projects.js";
import * as shapes from "./shapes.js";
import type { Site } from "./site.js";
import { tokenInEnv } from "./token.js";
import { gitlabWrites } from "./writes.js";

/** Finds the token, and contacts nothing. */
export function connectGitLab(site: Site, { env, timeLimitMs }: ForgeSource, closed: AbortSignal): Connected {
  const token = tokenInEnv(site, env);
  const api = new Api(site, token, { timeLimitMs, closed });
  const memo = new Memo();
  const { host, target, fork } = site;

  const viewer = memo.of("viewer", async () => {
    const user = await api.one("find out whose token this is", shapes.person, { route: "/user" });
    return user.ok ? ok(user.value.username) : user;
  });
  const witness: Witness = {
    host,
    async whoWrites() {
      const self = await viewer();
      return self.ok ? ok({ wrote: (author = "") => sameName(author, self.value) }) : self;
    },
    async date() {
      const reply = await api.exchange("read the time", shapes.project, { route: "" });
      return (reply.ok && reply.value.headers.get("date")) || undefined;
    },
  };

  const projects = gitlabProjects(api, memo);
  const mergeRequests = gitlabMergeRequests(api, projects, memo);
  return {
    ...projects,
    ...mergeRequests,
    ...gitlabWrites(api, projects, mergeRequests, memo),
    ...gitlabIssues(api, projects, memo, witness),
    ...gitlabComments(api, projects, memo, witness),
    viewer,
    identity: async () =>
      ok({
        kind: "gitlab",
        host,
        repo: target,
        forkOwner: fork && namespaceOf(fork),
        hasToken: token !== undefined,
        loginCure: api.speaker.loginCure,
      }),
  };
}
