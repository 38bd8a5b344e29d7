// The ways of getting a commit or a push past the hooks.

import { readOptions } from "../../git/options.js";
import { isReadOnly, skipsHooks } from "../git-effects.js";
import type { Call, GitCall, Word } from "../shell/types.js";
import type { Ruling, Scene } from "../types.js";
import { denial } from "./denial.js";
import { vinayaCalls } from "./vinaya-calls.js";

const FIX_INSTEAD = "fix what the checks report. If a check is wrong, tell the person.";
const HOOKS_PATH = "core.hookspath";
const EXPORTERS = ["export", "declare", "typeset", "local", "readonly"];

export async function noVerify({ script }: Scene): Promise<Ruling[]> {
  return script.gitCalls
    .filter(skipsHooks)
    .map(({ subcommand }) =>
      denial(
        "no-verify",
        `This git ${subcommand} would skip the hooks, which are how this team checks its work.`,
        `Run it without --no-verify${subcommand === "commit" ? " or -n" : ""}, and ${FIX_INSTEAD}`,
      ),
    );
}

export async function checkExclude({ script }: Scene): Promise<Ruling[]> {
  const excludes = script.calls
    .flatMap(assignments)
    .some(([name, { text }]) => name === "VINAYA_CHECK_EXCLUDE" && text.trim() !== "");
  const message = "VINAYA_CHECK_EXCLUDE would leave checks out, and that is for a person to decide.";
  return excludes ? [denial("check-exclude", message, `Run the command without it, and ${FIX_INSTEAD}`)] : [];
}

export async function gateRemoval({ script }: Scene): Promise<Ruling[]> {
  return vinayaCalls(script).flatMap(([first, second]) => {
    const command = first === "agent" ? `agent ${second}` : first;
    if (command !== "eject" && command !== "agent uninstall") return [];
    return denial(
      "gate-removal",
      `vinaya ${command} would remove hooks that judge your work.`,
      "If they are to go, ask the person to run it. If one is broken, find out why with: vinaya doctor",
    );
  });
}

export async function hooksPathOverride({ script }: Scene): Promise<Ruling[]> {
  // The variables also reach a git that some other program starts.
  const byVariable = script.calls
    .flatMap(assignments)
    .some(([name, { text }]) =>
      name.startsWith("GIT_CONFIG_KEY_")
        ? text.toLowerCase() === HOOKS_PATH
        : name === "GIT_CONFIG_PARAMETERS" && /(?:^|[\s'])core\.hookspath['=]/i.test(text),
    );
  if (!byVariable && !script.gitCalls.some(movesHooks)) return [];
  return [
    denial(
      "hooks-path-override",
      "This would change core.hooksPath, so that git no longer runs this repository's hooks.",
      "Leave the setting alone, and fix what the hooks report. If they are broken, find out why with: vinaya doctor",
    ),
  ];
}

function movesHooks(git: GitCall): boolean {
  if (HOOKS_PATH in git.settings) return true;
  if (git.subcommand === "clone")
    return git.args.some(({ text }) => /^(?:-c|--config=)?core\.hookspath=/i.test(text));
  if (git.subcommand !== "config" || isReadOnly(git)) return false;
  const { has, operands } = readOptions(git);
  const [first = "", second] = operands.map(({ text }) => text.toLowerCase());
  const verb = /^(?:set|unset|re(?:name|move)-section)$/.test(first) ? first : undefined;
  const isSection = verb?.endsWith("-section") || has("rename-section") || has("remove-section");
  return (verb ? second : first) === (isSection ? "core" : HOOKS_PATH);
}

/** An `export` counts by itself, since an agent's shell may live on to the next command. */
function assignments({ program, args, variables }: Call): [name: string, value: Word][] {
  const exported = (EXPORTERS.includes(program) ? args : []).map((word): [string, Word] => {
    const [name = "", ...value] = word.text.split("=");
    return [name, { ...word, text: value.join("=") }];
  });
  return [...Object.entries(variables), ...exported];
}
