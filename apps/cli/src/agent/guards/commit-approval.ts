import { basename } from "node:path";
import { GRANT_NAME, hasGrant } from "../../commit/grant.js";
import { commitSettings } from "../../commit/settings.js";
import { mergeHeads } from "../../git/history.js";
import { fileChanges } from "../files/index.js";
import { isReadOnly } from "../git-effects.js";
import type { Call } from "../shell/types.js";
import type { Ruling, Scene } from "../types.js";
import { denial } from "./denial.js";
import { argumentsOf } from "./vinaya-calls.js";

const TAKES_VALUE =
  /^(-y*[mFt]|--(message|file|type|scope|title|change|impact|verification|limitation|trailer|co-author|expect))$/;
const GRANTING = "would approve every commit in this checkout from now on.";

export async function commitApproval(scene: Scene): Promise<Ruling[]> {
  const { script, here, at } = scene;
  const acts = [
    ...script.gitCalls
      .filter((git) => git.subcommand === "commit" && !isReadOnly(git))
      .map(({ cwd }) => ({ cwd, says: "git commit needs the person's approval.", grants: false })),
    ...script.calls.flatMap(approvalIn),
  ];
  const asked: string[] = [];
  for (const { cwd, says, grants } of acts) {
    const found = cwd === undefined ? undefined : await at(cwd);
    const place = found?.ok ? found.value : undefined;
    // A folder that is unknown, or no repository yet, may turn out to be any.
    const isFree = place
      ? !commitSettings(place.policy).asks ||
        hasGrant(place.repo) ||
        (!grants && mergeHeads(place.repo).length > 0)
      : hasGrant(here.repo);
    if (!isFree) asked.push(says);
  }
  if ((await fileChanges(scene)).some(({ path }) => basename(path) === GRANT_NAME))
    asked.push(`Writing ${GRANT_NAME} ${GRANTING}`);
  const hint =
    "The person decides. Show them the message and the diff, as vinaya commit --dry-run prints them.";
  return asked.map((says) => ({ ...denial("commit-approval", says, hint), answer: "ask" }));
}

/** A call of Vinaya that answers the question in the person's place. */
function approvalIn(call: Call): { cwd?: string; says: string; grants: boolean }[] {
  if (argumentsOf(call)[0] !== "commit") return [];
  const words = call.args.slice(call.args.findIndex(({ text }) => text === "commit") + 1);
  const flags: string[] = [];
  for (let word = words.shift(); word !== undefined && word.text !== "--"; word = words.shift()) {
    // What only the shell can expand may be the flag.
    flags.push(word.known || /^(-[mFt]|--[\w-]+=)/.test(word.text) ? word.text : "--yes");
    if (TAKES_VALUE.test(word.text)) words.shift();
  }
  const { cwd } = call;
  if (["-h", "--help", "--dry-run"].some((flag) => flags.includes(flag))) return [];
  if (flags.includes("grant")) return [{ cwd, says: `vinaya commit grant ${GRANTING}`, grants: true }];
  if (!flags.some((flag) => /^(--yes$|-y)/.test(flag)) || flags.includes("--merge") || flags[0] === "summary")
    return [];
  return [{ cwd, says: "vinaya commit --yes says that the person has approved.", grants: false }];
}
