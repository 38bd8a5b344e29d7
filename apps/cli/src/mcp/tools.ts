// The tools as a client sees them.
import { z } from "zod";
import { MOST_BYTES } from "./protocol.js";

const draft = (what: string): z.ZodOptional<z.ZodString> =>
  z.string().max(MOST_BYTES).optional().describe(what);
const text = z.string().min(1).max(4096);

export const RECALL: { description: string; inputSchema: z.ZodObject } = {
  description:
    "Finds recorded decisions, learnings and gotchas in this repository's memory store and history. Ask before changing code whose reasons you do not know. Give match, paths or both.",
  inputSchema: z.strictObject({
    match: text.optional().describe("A JavaScript regular expression. Letter case is ignored."),
    paths: z.array(text).max(200).optional().describe("Files or folders, from the repository's root."),
    top: z.int().min(1).default(5).describe("The most results from each source."),
    history: z.boolean().optional().describe("Include records that were superseded."),
    since: text.optional().describe('Only commits after this date, such as "2027-01-31" or "3 months ago".'),
    includePrs: z.boolean().default(false).describe("Also ask the forge for merged pull requests."),
  }),
};

export const CHECK: { description: string; inputSchema: z.ZodObject } = {
  description:
    "Runs this repository's checks and changes none of its files. Each finding says how to recover. Use it before a commit or a pull request, with a draft of the message or body.",
  inputSchema: z.strictObject({
    gate: z
      .enum(["pre-commit", "commit-msg", "pre-push", "ci"])
      .default("pre-commit")
      .describe("pre-commit judges what is staged, commit-msg only the message, and the others HEAD."),
    checks: z.array(text).min(1).max(200).optional().describe("Only these checks of the policy."),
    message: draft("A commit message to judge as well."),
    prBody: draft("A pull request body to judge as well."),
  }),
};
