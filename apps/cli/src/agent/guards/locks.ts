import { shellWord } from "../../../../../checks/kit/index.js";
import { lockOf } from "../../discipline/switches.js";
import { isReadOnly } from "../git-effects.js";
import type { Ruling, Scene } from "../types.js";
import { denial } from "./denial.js";

export async function gitDashC({ script }: Scene): Promise<Ruling[]> {
  return script.gitCalls
    .filter(({ hasDashC }) => hasDashC)
    .map(({ cwd }) =>
      denial(
        "git-dash-c",
        "git -C hides the subcommand and the repository from the permissions that the person has given you.",
        cwd === undefined
          ? "Change to that folder with cd, then run git without -C."
          : `Run git without -C, after: cd ${shellWord(cwd)}`,
      ),
    );
}

export async function gitConfigOverride({ script }: Scene): Promise<Ruling[]> {
  return ["user.name", "user.email"]
    .filter((key) => script.gitCalls.some(({ settings }) => key in settings))
    .map((key) =>
      denial(
        "git-config-override",
        `This sets ${key} for one command, in place of the identity that the person has set up.`,
        "Run git without it. If git then has no identity, ask the person to set one.",
      ),
    );
}

export async function lockedRepository({ script, here, at }: Scene): Promise<Ruling[]> {
  const speaker = { check: "locked-repository", answer: "deny" } as const;
  const rulings: Ruling[] = [];
  for (const cwd of new Set(script.gitCalls.filter((git) => !isReadOnly(git)).map((git) => git.cwd))) {
    const place = cwd === undefined ? undefined : await at(cwd);
    if (place?.ok === false) return [{ ...place.problem, ...speaker }];
    const repo = place === undefined ? here.repo : place.value?.repo;
    const lock = repo && lockOf(repo);
    if (lock === undefined) continue;
    rulings.push({
      ...speaker,
      code: "git-locked",
      message: `The operator has locked this repository: ${lock.reason}`,
      hint: "Git commands that only read still work. For any other, ask the operator to run: vinaya discipline unlock",
    });
  }
  return rulings;
}
