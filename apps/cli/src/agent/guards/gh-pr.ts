import type { ForgeClient } from "../../forge/port.js";
import { intercepts, openClone } from "../../write/clone.js";
import type { WriteResult } from "../../write/result.js";
import { type GhCall, ghCallOf, isGlab } from "../gh/calls.js";
import { fills, judgeCreate, judgeEdit } from "../gh/judge.js";
import { judgeMerge } from "../gh/merge.js";
import { readGiven, unreadable } from "../gh/read.js";
import { rulingsOf } from "../rulings.js";
import type { Ruling, Scene } from "../types.js";

/** `gh-pr` runs every check of a body on gh's writes. `memory-forge` runs its pack's on all other calls. */
type Name = "gh-pr" | "memory-forge";

const MEMORY_CHECKS = ["memory-pr", "memory-privacy"];
const MOVES_HEAD = ["commit", "switch", "checkout", "merge", "rebase", "cherry-pick", "revert", "pull", "am"];

export async function ghPr(scene: Scene, name: Name): Promise<Ruling[]> {
  const { guards } = scene.here.policy;
  const rulings: Ruling[] = [];
  for (const gh of scene.script.calls.flatMap((call) => ghCallOf(call) ?? [])) {
    const isGhPrs = guards.includes("gh-pr") && !isGlab(gh) && gh.verb !== "merge";
    if (isGhPrs !== (name === "gh-pr")) continue;
    const { validation, problem, notes = [] } = await judge(gh, scene, name);
    if (validation) rulings.push(...rulingsOf(validation));
    // Vinaya may lack a token that gh has, and CI judges the pull request either way. For memory that is too late.
    const mayWait = problem?.code.startsWith("forge-") && !(guards.includes("memory-forge") && isFinal(gh));
    if (problem) rulings.push({ ...problem, check: name, answer: mayWait ? "note" : "deny" });
    const hint = "To judge it again once it is sent, run: vinaya pr edit --validate-only";
    for (const message of notes)
      rulings.push({ check: name, answer: "note", code: "pr-judged-in-part", message, hint });
  }
  return rulings;
}

/** Whether the call merges, or sends a text. */
function isFinal({ verb, values }: GhCall): boolean {
  return verb !== "edit" || ["title", "body", "body-file"].some((option) => values(option).length > 0);
}

async function judge(gh: GhCall, scene: Scene, name: Name): Promise<WriteResult> {
  const { cwd } = gh.call;
  if (cwd === undefined)
    return unreadable("the folder that gh runs in is not known", "Change to it in a command of its own.");
  const place = await scene.at(cwd);
  if (!place.ok) return place;
  if (!place.value?.policy.guards.includes(name)) return {};
  const only = name === "memory-forge" ? MEMORY_CHECKS : undefined;
  const clone = { ...(await openClone(place.value.repo, place.value.forge)), only };
  if (!intercepts(clone) || (await isElsewhere(gh, clone.forge))) return {};
  if (gh.verb === "merge") return judgeMerge(clone, gh, scene);
  if (gh.verb === "edit" && fills(gh)) return unreadable("--fill would write its text");
  if (only && !isFinal(gh) && gh.values("base").length === 0) return {};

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
  const flag = values("repo").at(-1) ?? call.variables[call.program === "gh" ? "GH_REPO" : "GITLAB_REPO"];
  const [, inAddress] =
    /^https?:\/\/[^/]+\/(.+?)\/(?:pull|-\/merge_requests)\/\d/.exec(operands[2]?.text ?? "") ?? [];
  const named = inAddress ?? (flag?.known ? flag.text : "");
  const identity = named === "" ? undefined : await forge.identity();
  if (!identity?.ok) return false;
  // A host may come first, and GitLab's groups nest.
  const path = `/${named.replace(/\.git$/, "").replaceAll(":", "/")}`.toLowerCase();
  return !path.endsWith(`/${identity.value.repo.toLowerCase()}`);
}
