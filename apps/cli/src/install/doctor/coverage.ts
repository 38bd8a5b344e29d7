// Whether the checks that guard docs and changesets have anything to hold on to.
import { join } from "node:path";
import { spellingsOf } from "../../../../../checks/formats/accents.js";
import {
  CHANGESETS_CONFIG_PATH,
  type MemberOptions,
  membersShippingNothing,
  readChangesetsConfig,
} from "../../../../../checks/formats/changesets.js";
import {
  DOC_OWNERS,
  DOC_OWNERS_PATH,
  docOwnersIn,
  misnamedDocOwners,
} from "../../../../../checks/formats/doc-owners.js";
import { stringsOf } from "../../../../../checks/formats/json.js";
import { cleanText, counted, globMatcher } from "../../../../../checks/kit/index.js";
import { indexModes } from "../../git/checkout.js";
import type { Repo } from "../../git/repo.js";
import type { Policy } from "../../policy/types.js";
import { isFile, readIfExists, statIfExists } from "../../system/files.js";
import { error, fine, type Item, itemOf, orElse, warning } from "./item.js";

export function docOwnersItems(repo: Repo, files: readonly string[]): Item[] {
  const bytes = readIfExists(join(repo.root, DOC_OWNERS_PATH), DOC_OWNERS.mostBytes + 1);
  const { bindings, problems } = docOwnersIn(bytes);
  const faults = [...problems, ...misnamedDocOwners(files)].map((problem) => itemOf("error", problem));
  for (const { line, glob, doc } of bindings) {
    const place = `Line ${line} of ${DOC_OWNERS_PATH}`;
    if (doc !== undefined && !spellingsOf(doc).some((path) => statIfExists(join(repo.root, path)))) {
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

const NO_MEMBERS = warning(
  "changeset-no-members",
  `No fixed group of ${CHANGESETS_CONFIG_PATH} names a package, so no change asks for a changeset.`,
  "To guard every public package, add this line to the config: changesets: { members: all }",
);

export async function changesetItems(repo: Repo, policy: Policy): Promise<Item[]> {
  const work = policy.checks.find(({ name }) => name === "changeset-coverage")?.work;
  if (work?.kind !== "builtin" || !isFile(join(repo.root, CHANGESETS_CONFIG_PATH))) return [];
  const options: MemberOptions = {
    members: work.options.members === "all" ? "all" : "fixed",
    shipped: stringsOf(work.options.shipped) ?? [],
  };
  const tracked = [...(await indexModes(repo)).keys()];
  const files = {
    list: async (globs: readonly string[]) => tracked.filter(globMatcher(globs)),
    read: async (path: string) =>
      isFile(join(repo.root, path)) ? cleanText(readIfExists(join(repo.root, path)) ?? "") : undefined,
  };
  const config = await readChangesetsConfig(files);
  if (config.ok && config.value?.fixed.flat().length === 0 && options.members === "fixed")
    return [NO_MEMBERS];
  const members = await membersShippingNothing(files, options);
  if (!members.ok) return [itemOf("error", members.problem)];
  return members.value.map(({ name, dir }) =>
    warning(
      "changeset-member-ships-nothing",
      `The files of ${name ?? dir} match nothing that git tracks, so no change to it asks for a changeset.`,
      'List its sources under changesets.shipped in the config, such as "src/**".',
    ),
  );
}
