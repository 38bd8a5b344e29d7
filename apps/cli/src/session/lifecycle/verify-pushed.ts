import { lockFindings } from "../violations.js";
import type { HookAnswer, HookCall } from "./types.js";

export async function verifyPushed({ session }: HookCall): Promise<HookAnswer> {
  return { findings: lockFindings(session) };
}
