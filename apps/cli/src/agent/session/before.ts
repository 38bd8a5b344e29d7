// What a work session refuses before a tool runs. It has a bundle of its own, apart from that of `moments.ts`.
import type { Guard } from "../types.js";
import { bypassAttempt, ownReview } from "./bypass.js";
import { editWithoutIssue } from "./edits.js";
import { unprovenPush } from "./unproven.js";

export const beforeTool: Guard = async (scene) => {
  const { action, here } = scene;
  if (action.kind === "edit") return editWithoutIssue(scene, action.paths);
  if (action.kind !== "shell") return [];
  const questions = unprovenPush(scene);
  if (!here.policy.checks.some(({ name }) => name === "no-bypass")) return questions;
  return [...(await bypassAttempt(scene, action.command)), ...ownReview(scene), ...questions];
};
