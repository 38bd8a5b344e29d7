import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { currentSlot, reminderRules } from "../agent/reminders/index.js";
import { disabledBy, lockOf, SENTINEL_PREFIX, userStateDir } from "../discipline/switches.js";
import { installedHooks } from "../install/installed-hooks.js";
import { printProblem } from "../output/print.js";
import { asTyped } from "../output/text.js";
import { loadPolicy } from "../policy/load.js";
import { firstProblem } from "../policy/problems.js";
import { printAnswer } from "./discipline-switches.js";
import { inRepo } from "./in-repo.js";

const PACK = "commit-discipline";
const HOOKS = ["prepare-commit-msg", "commit-msg", "post-commit", "pre-push"];

/** It answers with a refused config too, since that is when an operator looks. */
export function status({ session, json = false }: { session?: string; json?: boolean }): Promise<number> {
  const { env } = process;
  return inRepo(json, async (repo) => {
    const loaded = await loadPolicy(repo.root, { env });
    const policy = loaded.ok ? loaded.policy : undefined;
    const pack = policy === undefined ? "unknown" : policy.packs.includes(PACK) ? "on" : "off";
    const folder = userStateDir(env);
    const sentinels = (existsSync(folder) ? readdirSync(folder).sort() : [])
      .filter((name) => name.startsWith(SENTINEL_PREFIX))
      .map((name) => ({ name: name.slice(SENTINEL_PREFIX.length), file: join(folder, name) }));
    const disabled = disabledBy(env, session) !== undefined;
    const lock = lockOf(repo) ?? null;
    const hooks = await installedHooks(repo, HOOKS);
    const reminds = pack === "on" && policy?.packOptions[PACK]?.reminders !== false;
    const slot = (reminds && (await currentSlot(repo, session, policy))) || null;

    const missing = HOOKS.filter((hook) => !hooks[hook]);
    const lines = [
      `Pack ${PACK}: ${pack === "unknown" ? asTyped("unknown, as the config is refused. See: vinaya doctor") : pack}`,
      `Agent hook: ${disabled ? "only its locks" : "not disabled"}${session === undefined ? "" : ` for ${session}`}`,
      `Sentinels: ${sentinels.map(({ name }) => name).join(", ") || "none"}`,
      `Lock: ${lock?.reason ?? "none"}`,
      `Git hooks: ${HOOKS.filter((hook) => hooks[hook]).join(", ") || "none"}`,
      ...(pack === "on" && missing.length > 0
        ? [asTyped(`  Not installed: ${missing.join(", ")}. See: vinaya doctor`)]
        : []),
      `Next reminder: ${slot === null ? "none" : `rule ${slot}`}`,
    ];
    return printAnswer(json, { pack, disabled, sentinels, lock, hooks, slot }, lines);
  });
}

export function rules({ json = false }: { json?: boolean }): Promise<number> {
  return inRepo(json, async (repo) => {
    const loaded = await loadPolicy(repo.root);
    if (!loaded.ok) return printProblem(firstProblem(loaded.problems), { json });
    const table = reminderRules(loaded.policy);
    const width = Math.max(0, ...table.map(({ password }) => password.length));
    const lines = [
      "Follow the rule, then end the git commit command with the comment: # ack-rule<N>:<password>",
      "",
      ...table.map(
        ({ number, password, text }) => `${String(number).padStart(2)}  ${password.padEnd(width)}  ${text}`,
      ),
    ];
    return printAnswer(json, { rules: table }, lines);
  });
}
