import { type Issue, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { ForgeClient } from "../forge/port.js";
import type { Remarks } from "./types.js";

export type Label = Parameters<ForgeClient["ensureLabel"]>[0];

/** An Issue that an audit keeps. */
export interface Report {
  label: Label;
  /** The body's first line. */
  marker: string;
  title: string;
  text: string;
}

export const bodyOf = ({ marker, text }: Report): string => `${marker}\n${text}`;

/**
 * The Issues that already make this report, newest first. Anyone can copy a marker, so an Issue counts only
 * with the label or as this token's own.
 */
export async function findReports(
  forge: ForgeClient,
  { label, marker, title }: Report,
): Promise<Outcome<Issue[]>> {
  const [labelled, own] = await Promise.all([forge.issuesLabelled(label.name), forge.ownIssues()]);
  if (!labelled.ok) return labelled;
  if (!own.ok) return own;
  const known = new Map([...labelled.value, ...own.value].map((issue) => [issue.number, issue]));
  const found = [...known.values()].filter((issue) => issue.body.startsWith(marker) || issue.title === title);
  return ok(found.sort((a, b) => b.number - a.number));
}

export async function openReport(forge: ForgeClient, report: Report): Promise<Remarks> {
  const { label, title } = report;
  // A report without its label is better than none.
  const made = await forge.ensureLabel(label);
  const labels = made.ok ? [label.name] : [];
  const issue = await forge.createIssue({ title, body: bodyOf(report), labels, assignees: [] });
  if (!issue.ok) return { notes: [], problems: [issue.problem] };
  const bare =
    issue.value.labels.length === 0 ? [`This token could not give it the label ${label.name}.`] : [];
  return { notes: [`Opened ${issue.value.url}`, ...bare], problems: made.ok ? [] : [made.problem] };
}

export const DRY_RUN: Remarks = {
  notes: ["Nothing was written to the forge: this is a dry run."],
  problems: [],
};
