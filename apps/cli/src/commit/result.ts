import type { Finding } from "../../../../checks/kit/index.js";
import { toWire, type WireFinding } from "../gate/results.js";

export const EXIT_CODES = { reviewed: 0, committed: 0, refused: 1, failed: 3, unproven: 4 } as const;

export type Status = keyof typeof EXIT_CODES;

/** How a step ends the command. */
export interface Ending {
  status: Status;
  findings: WireFinding[];
  commit?: string;
}

/** The findings of the command itself, beside those of the checks that it runs. */
export function ownFindings(findings: readonly Finding[]): WireFinding[] {
  return findings.map((finding) => toWire("commit", finding));
}

export function ending(status: Status, ...findings: Finding[]): Ending {
  return { status, findings: ownFindings(findings) };
}
