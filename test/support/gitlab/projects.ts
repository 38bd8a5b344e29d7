import type { Reply } from "../forge/server.js";
import { sameName } from "../forge/state.js";
import { created, found, notFound, type Route, refusal, route, type Scope } from "./replies.js";
import { milestoneResource, projectId, userResource } from "./resources.js";

function findUsers({ state, query }: Scope): Reply {
  const usernames = state.usernames.filter((name) => sameName(name, query.username ?? name));
  return found(usernames.map((name) => userResource(state, name)));
}

function getFile({ repository, params: { path = "" }, query }: Scope): Reply {
  if (query.ref !== "HEAD" && query.ref !== repository.defaultBranch) return notFound("Commit");
  const bytes = repository.file(path);
  return bytes
    ? found({ file_path: path, encoding: "base64", content: bytes.toString("base64") })
    : notFound("File");
}

function getBranch({ repository, params: { name = "" } }: Scope): Reply {
  const id = repository.tip(name);
  return id === undefined ? notFound("Branch") : found({ name, commit: { id } });
}

function getLabel({ state, params }: Scope): Reply {
  const label = state.labels.find(({ name }) => name === params.name);
  return label === undefined ? notFound("Label") : found(label);
}

function createLabel({ state, body }: Scope): Reply {
  const label = body as { name: string; color: string };
  if (!/^#[\da-f]{6}$/i.test(label.color)) return refusal(400, { color: ["must be a valid color code"] });
  if (state.labels.some(({ name }) => name === label.name)) return refusal(409, "Label already exists");
  state.labels.push({ ...label, color: label.color.slice(1) });
  return created(label);
}

function listMilestones({ state, query, page }: Scope): Reply {
  const milestones = state.milestones.filter((one) => query.state !== "active" || one.state === "open");
  return page(milestones, milestoneResource);
}

export const projectRoutes: Route[] = [
  route("users/get-authenticated", "GET /user", ({ state }) => found(userResource(state, state.viewer))),
  route("users/list", "GET /users", findUsers, { takes: ["username"] }),
  route("repos/get", "GET /projects/:project", ({ state, repository: { owner, defaultBranch } }) =>
    found({ id: projectId(state, owner), default_branch: defaultBranch }),
  ),
  route("repos/get-content", "GET repository/files/:path", getFile, { takes: ["ref"] }),
  route("git/get-ref", "GET repository/branches/:name", getBranch),
  route("issues/get-label", "GET labels/:name", getLabel),
  route("issues/create-label", "POST labels", createLabel, { takes: ["name", "color", "description"] }),
  route("issues/list-milestones", "GET milestones", listMilestones, {
    takes: ["state", "include_ancestors"],
  }),
];
