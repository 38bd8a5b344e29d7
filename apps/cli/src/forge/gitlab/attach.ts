// Labels and people, which Issues and merge requests take in the same way.

import * as v from "valibot";
import { hasName, sameName } from "../../../../../checks/formats/names.js";
import { type Failure, failure, type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import { ignored } from "../failures.js";
import type { Attachments } from "../port.js";
import type { Api } from "./api.js";
import * as shapes from "./shapes.js";

/** GitLab takes labels as one text, so a name with a comma would become two labels. */
export function labelList(names: readonly string[]): Outcome<string | undefined> {
  const split = names.find((name) => name.includes(","));
  if (split === undefined) return ok(names.join(",") || undefined);
  return failure(
    "forge-rejected",
    `GitLab allows no comma in a label, and "${split}" has one.`,
    "Rename the label.",
  );
}

/** The ids of those who are there and of those who join, since GitLab replaces the whole list. */
export async function peopleList(
  api: Api,
  usernames: readonly string[],
  present: readonly shapes.Person[] = [],
): Promise<Outcome<number[] | undefined>> {
  const ids = new Set(present.map(({ id }) => id));
  for (const username of usernames) {
    const call = { route: "/users", query: { username } };
    const found = await api.one(`look up ${username}`, v.array(shapes.person), call);
    if (!found.ok) return found;
    const user = found.value.find((one) => sameName(one.username, username));
    if (user === undefined) {
      const hint = "Give each person's username, with no @. GitLab takes no group here.";
      return failure("forge-rejected", `${api.site.host} has no user ${username}.`, hint);
    }
    ids.add(user.id);
  }
  return ok(usernames.length === 0 ? undefined : [...ids]);
}

/** The fields of a request that adds `wanted` to what is there. */
export async function additions(
  api: Api,
  live: shapes.Attached,
  wanted: Attachments,
): Promise<Outcome<object>> {
  const labels = labelList(wanted.labels);
  if (!labels.ok) return labels;
  const assignees = await peopleList(api, wanted.assignees, live.assignees);
  if (!assignees.ok) return assignees;
  const reviewers = await peopleList(api, wanted.reviewers, live.reviewers);
  if (!reviewers.ok) return reviewers;
  return ok({ add_labels: labels.value, assignee_ids: assignees.value, reviewer_ids: reviewers.value });
}

/** GitLab reports success after leaving out what may not be set. `name` is `#1` or `!1`. */
export function leftOut(
  api: Api,
  name: string,
  live: shapes.Attached,
  wanted: Attachments,
): Failure | undefined {
  const labels = wanted.labels.filter((label) => !live.labels.includes(label.trim())).join(", ");
  if (labels)
    return ignored(`label ${name} with ${labels}`, api.speaker, "Use a token whose role may set labels.");
  const lacking = (kind: "assignees" | "reviewers") => {
    const present = live[kind].map(({ username }) => username);
    return wanted[kind].filter((username) => !hasName(present, username)).join(", ");
  };
  const [assignees, reviewers] = [lacking("assignees"), lacking("reviewers")];
  if (!assignees && !reviewers) return undefined;
  return ignored(
    assignees ? `assign ${name} to ${assignees}` : `ask ${reviewers} to review ${name}`,
    api.speaker,
    "Check that they can see the project, and that you may assign people. GitLab Free takes only one of each.",
  );
}
