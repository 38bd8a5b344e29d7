import type { ForgeClient } from "../../forge/port.js";
import { intercepts, openClone } from "../../write/clone.js";
import type { WriteResult } from "../../write/result.js";
import { fills, judgeCreate, judgeEdit } from "../gh/judge.js";
import { type GhCall, ghCallOf, readGiven, unreadable } from "../gh/read.js";
import { rulingsOf } from "../rulings.js";
import type { Ruling, Scene } from "../types.js";

const NAME = "gh-pr";
const MOVES_HEAD = ["commit", "switch", "checkout", "merge", "rebase", "cherry-pick", "revert", "pull", "am"];

export async function ghPr(scene: Scene): Promise<Ruling[]> {
  const rulings: Ruling[] = [];
  for (const gh of scene.script.calls.flatMap((call) => ghCallOf(call) ?? [])) {
    const { validation, problem, notes = [] } = await judge(gh, scene);
    if (validation) rulings.push(...rulingsOf(validation));
    // Vinaya may lack a token that gh has, and CI judges the pull request either way.
    if (problem)
      rulings.push({ ...problem, check: NAME, answer: problem.code.startsWith("forge-") ? "note" : "deny" });
    const hint = "To judge it again once it is sent, run: vinaya pr edit --validate-only";
    for (const message of notes)
      rulings.push({ check: NAME, answer: "note", code: "pr-judged-in-part", message, hint });
  }
  return rulings;
}

async function judge(gh: GhCall, scene: Scene): Promise<WriteResult> {
  const { cwd } = gh.call;
  if (cwd === undefined)
    return unreadable("the folder that gh runs in is not known", "Change to it in a command of its own.");
  const place = await scene.at(cwd);
  if (!place.ok) return place;
  if (!place.value?.policy.guards.includes(NAME)) return {};
  const clone = await openClone(place.value.repo, place.value.forge);
  if (!intercepts(clone) || (await isElsewhere(gh, clone.forge))) return {};

  const given = await readGiven(gh, scene);
  if (!given.ok) return given;
  if (gh.verb === "edit") {
    // `gh pr edit "$number"` most likely means the pull request of this branch.
    const selector = gh.operands[2]?.known ? given.value.selector : undefined;
    return judgeEdit(clone, { ...given.value, selector });
  }
  const { calls, gitCalls } = scene.script;
  const earlier = new Set(calls.slice(0, calls.indexOf(gh.call)));
  const mover = gitCalls.find(({ call, subcommand }) => earlier.has(call) && MOVES_HEAD.includes(subcommand));
  if (mover === undefined) return judgeCreate(clone, gh, given.value);
  if (fills(gh) || mover.subcommand === "switch" || mover.subcommand === "checkout") {
    return unreadable(
      `it depends on the git ${mover.subcommand} before it`,
      "Run git first, and gh in a command of its own.",
    );
  }
  const notes = [`The pull request was judged without the git ${mover.subcommand} before it.`];
  return { notes, ...(await judgeCreate(clone, gh, given.value)) };
}

/** This policy has no say over another repository's pull requests. */
async function isElsewhere({ call, values, operands }: GhCall, forge: ForgeClient): Promise<boolean> {
  const flag = values("repo").at(-1) ?? call.variables.GH_REPO;
  const [, inAddress] = /^https?:\/\/[^/]+\/([^/]+\/[^/]+)\/pull\//.exec(operands[2]?.text ?? "") ?? [];
  const named = inAddress ?? (flag?.known ? flag.text : "");
  const identity = named === "" ? undefined : await forge.identity();
  if (!identity?.ok) return false;
  const repo = named
    .replace(/\.git$/, "")
    .split(/[/:]/)
    .slice(-2)
    .join("/");
  return repo.toLowerCase() !== identity.value.repo.toLowerCase();
}
