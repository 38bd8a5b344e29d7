// Every guard of `vinaya agent hook`, in the order in which they speak. Each is loaded only when it has work.
import type { Policy } from "../../policy/types.js";
import { type GuardRow, PACK_GUARDS } from "./rows.js";

const hasSessions = ({ packs }: Policy): boolean => packs.includes("work-session");

export const GUARDS: readonly GuardRow[] = [
  ...PACK_GUARDS,
  {
    name: "work-session",
    isOn: hasSessions,
    actions: ["shell", "edit"],
    load: async () => (await import("../session/before.js")).beforeTool,
  },
  {
    name: "work-session",
    isOn: hasSessions,
    actions: ["start", "ran", "compact", "stop", "end"],
    load: async () => (await import("../session/moments.js")).atMoment,
  },
  {
    name: "judge-git",
    isOn: ({ checks }) => checks.some(({ validates }) => validates === "message"),
    actions: ["shell"],
    load: async () => (await import("./judge-git.js")).judgeGit,
  },
];
