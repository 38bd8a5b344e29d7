// What the server and the process that answers one call say to each other.
export const CALL_ARGUMENT = "--mcp-call";
export const MOST_BYTES: number = 1024 * 1024;

export interface RecallArguments {
  match?: string;
  paths?: string[];
  top: number;
  history?: boolean;
  since?: string;
  includePrs: boolean;
}

export interface CheckArguments {
  gate: string;
  checks?: string[];
  message?: string;
  prBody?: string;
}

export type Call = { tool: "recall"; given: RecallArguments } | { tool: "check"; given: CheckArguments };
