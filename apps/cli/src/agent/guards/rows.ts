import type { Policy } from "../../policy/types.js";
import type { Action, Guard } from "../types.js";

export interface GuardRow {
  /** A guard that is wholly one pack's has the name of its manual there. */
  name: string;
  isOn(policy: Policy): boolean;
  actions: readonly Action["kind"][];
  /** A lock stays active while discipline is disabled. */
  lock?: boolean;
  /** It speaks after all others, and only if none of them denied. */
  lastWord?: boolean;
  load(): Promise<Guard>;
}

function row(name: string, load: GuardRow["load"], more: Partial<GuardRow> = {}): GuardRow {
  const { isOn = () => true } = more;
  return {
    name,
    load,
    actions: ["shell"],
    ...more,
    isOn: (policy) => policy.guards.includes(name) && isOn(policy),
  };
}

function unless(pack: string, option: string, value: unknown): (policy: Policy) => boolean {
  return ({ packOptions }) => packOptions[pack]?.[option] !== value;
}

const bypasses = () => import("./bypasses.js");
const locks = () => import("./locks.js");

/** The guards that have a manual in a pack, and are on when the policy names them. */
export const PACK_GUARDS: readonly GuardRow[] = [
  row("git-dash-c", async () => (await locks()).gitDashC, {
    lock: true,
    isOn: unless("commit-discipline", "denyDashC", false),
  }),
  row("git-config-override", async () => (await locks()).gitConfigOverride, { lock: true }),
  row("hooks-path-override", async () => (await bypasses()).hooksPathOverride, { lock: true }),
  row("sentinel-protect", async () => (await import("./sentinel-protect.js")).sentinelProtect, {
    lock: true,
    actions: ["shell", "edit"],
  }),
  row("locked-repository", async () => (await locks()).lockedRepository, { lock: true }),
  row("no-verify", async () => (await bypasses()).noVerify),
  row("check-exclude", async () => (await bypasses()).checkExclude),
  row("gate-removal", async () => (await bypasses()).gateRemoval),
  row("denied-commands", async () => (await import("./denied-commands.js")).deniedCommands),
  row("history-rewrite", async () => (await import("./history-rewrite.js")).historyRewrite, {
    isOn: unless("commit-template", "rewrite", "off"),
  }),
  row("commit-approval", async () => (await import("./commit-approval.js")).commitApproval, {
    isOn: unless("commit-template", "approval", "none"),
    actions: ["shell", "edit"],
  }),
  row("protected-files", async () => (await import("./protected-files.js")).protectedFiles, {
    actions: ["shell", "edit"],
  }),
  // The write path is large, and most commands have no use for it.
  row(
    "gh-pr",
    async () => async (scene) =>
      scene.script.calls.some(({ program }) => program === "gh")
        ? (await import("./gh-pr.js")).ghPr(scene, "gh-pr")
        : [],
  ),
  row("memory-forge", async () => (await import("./memory-forge.js")).memoryForge),
  row("reminders", async () => (await import("./reminders.js")).reminders, {
    lastWord: true,
    isOn: unless("commit-discipline", "reminders", false),
  }),
  row("stop-gate", async () => (await import("./stop-gate.js")).stopGate, { actions: ["stop"] }),
];
