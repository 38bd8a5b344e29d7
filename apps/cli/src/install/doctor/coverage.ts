// Whether the checks that guard docs and changesets have anything to hold on to.
import { join } from "node:path";
import { type MemberOptions, membersShippingNothing } from "../../../../../checks/formats/changesets.js";
import { DOC_OWNERS_PATH, parseDocOwners } from "../../../../../checks/formats/doc-owners.js";
import { stringsOf } from "../../../../../checks/formats/json.js";
import { cleanText, counted, type Facts, globMatcher, ok } from "../../../../../checks/kit/index.js";
import type { ForgeClient } from "../../forge/port.js";
import { createContext } from "../../gate/builtin/context.js";
import { openPorts } from "../../gate/builtin/ports.js";
import type { CommitObject } from "../../git/history.js";
import type { Repo } from "../../git/repo.js";
import { openTree } from "../../git/tree.js";
import type { Policy } from "../../policy/types.js";
import { readIfExists, statIfExists } from "../../system/files.js";
import { error, fine, type Item, itemOf, orElse, warning } from "./item.js";

export function docOwnersItems(repo: Repo, files: readonly string[]): Item[] {
  const bytes = readIfExists(join(repo.root, DOC_OWNERS_PATH));
  const { bindings, problems } = parseDocOwners(cleanText(bytes ?? ""));
  const faults = problems.map((problem) => itemOf("error", problem));
  for (const { line, glob, doc } of bindings) {
    const place = `Line ${line} of ${DOC_OWNERS_PATH}`;
    if (doc !== undefined && statIfExists(join(repo.root, doc)) === undefined) {
      faults.push(
        error(
          "doc-owners-doc-missing",
          `${place} names ${doc}, which does not exist.`,
          "Write that doc, or correct the line.",
        ),
      );
    }
    if (!files.some(globMatcher([glob]))) {
      faults.push(
        warning(
          "doc-owners-unmatched",
          `${place} guards ${glob}, which matches no file.`,
          "Correct the glob, or remove the line.",
        ),
      );
    }
  }
  const allWell =
    bindings.length === 0
      ? fine("doc-owners-empty", `No code is bound to a doc in ${DOC_OWNERS_PATH}.`)
      : fine("doc-owners-valid", `${DOC_OWNERS_PATH} holds ${counted(bindings.length, "sound binding")}.`);
  return orElse(faults, allWell);
}

export async function changesetItems(
  repo: Repo,
  forge: ForgeClient,
  policy: Policy,
  head: CommitObject | undefined,
): Promise<Item[]> {
  const work = policy.checks.find(({ name }) => name === "changeset-coverage")?.work;
  if (work?.kind !== "builtin" || head === undefined) return [];
  const options: MemberOptions = {
    members: work.options.members === "all" ? "all" : "fixed",
    shipped: stringsOf(work.options.shipped) ?? [],
  };
  const facts: Facts = { stage: "manual", candidate: "commit", hasOrigin: false };
  const ports = openPorts({
    repo,
    tree: openTree(repo, head.tree),
    facts,
    forge,
    body: async () => ok(undefined),
    pullRequest: async () => ok(undefined),
  });
  const committed = createContext(
    facts,
    { include: [], exclude: [], env: {}, options: {}, configured: [] },
    ports,
  );
  const members = await membersShippingNothing(committed, options);
  if (!members.ok) return [itemOf("error", members.problem)];
  return members.value.map(({ name, dir }) =>
    warning(
      "changeset-member-ships-nothing",
      `The files of ${name ?? dir} match nothing that git tracks, so no change to it asks for a changeset.`,
      'List its sources under changesets.shipped in the config, such as "src/**".',
    ),
  );
}
