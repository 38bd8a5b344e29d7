// What would otherwise surprise a team on its first day, said while it sets Vinaya up.
import type { Repo } from "../git/repo.js";
import type { Policy } from "../policy/types.js";
import { changesetItems } from "./doctor/coverage.js";
import { programItems } from "./doctor/policy.js";
import { managersInUse } from "./migrate/in-use.js";

const INSTALL_BY_HAND = "Git does not copy hooks. In each other clone, run: vinaya install";

/** The checks that could not start here, or that would guard nothing. Those with one cure share a note. */
export async function idleCheckNotes(repo: Repo, policy: Policy): Promise<string[]> {
  const items = [...programItems(repo, policy, process.env), ...(await changesetItems(repo, policy))];
  const cures = new Set(items.flatMap(({ cure }) => cure ?? []));
  return [...cures].map((cure) =>
    [...items.filter((item) => item.cure === cure).map(({ message }) => message), cure].join("\n  "),
  );
}

/** For `init`, which unlike `migrate` leaves other managers as they are. */
export async function hookNotes(repo: Repo, installsItself: boolean): Promise<string[]> {
  const managers = await managersInUse(repo);
  const beside = `This repository also has ${managers.join(" and ")}, which init leaves as it is. To have Vinaya run those commands instead, run: vinaya migrate`;
  return [...(managers.length > 0 ? [beside] : []), ...(installsItself ? [] : [INSTALL_BY_HAND])];
}
