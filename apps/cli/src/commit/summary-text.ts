import { counted } from "../../../../checks/kit/index.js";
import { plain } from "../output/text.js";
import type { Summary } from "./summary.js";
import type { Checkout } from "./summary-checkout.js";
import type { CommitSummary } from "./summary-commits.js";

const NOT_STATED = "not stated";

/** The summary for people, without its findings. */
export function summaryText({ checkout, invokedFrom, commits }: Summary): string {
  const head = [
    ...checkoutLines("Checkout", checkout),
    ...(invokedFrom ? checkoutLines("Invoked from", invokedFrom) : []),
    `Remote: ${remoteState(commits)}`,
  ];
  const blocks = [head, ...commits.map((commit) => commitLines(commit, commits.length > 1))];
  return plain(blocks.map((lines) => lines.join("\n")).join("\n\n"));
}

function checkoutLines(
  label: string,
  { path, url, branch, staged, unstaged, untracked }: Checkout,
): string[] {
  return [
    `${label}: ${path} (${url})`,
    `  Branch: ${branch ?? "none, HEAD is detached"}`,
    `  Uncommitted: ${staged} staged, ${unstaged} unstaged, ${untracked} untracked`,
  ];
}

function remoteState(commits: readonly CommitSummary[]): string {
  const pushed = commits.filter((commit) => commit.pushed).length;
  if (pushed === 0) return "not on any remote-tracking ref";
  const which = pushed === commits.length ? "" : `${pushed} of ${commits.length} commits `;
  return `${which}on a remote-tracking ref`;
}

function commitLines(commit: CommitSummary, oneOfSeveral: boolean): string[] {
  const section = (name: string, bullets: readonly string[]): string[] =>
    bullets.length === 0
      ? [`  ${name}: ${NOT_STATED}`]
      : [`  ${name}:`, ...bullets.map((text) => `  - ${text}`)];
  const folders = commit.folders.map(
    ({ name, files }) => `${name === "." ? "the root" : `${name}/`} (${counted(files, "file")})`,
  );
  const surfaces = [
    ...(commit.scope === null ? [] : [`scope ${commit.scope}`]),
    folders.join(", ") || "no files",
  ];
  return [
    `${commit.sha.slice(0, 12)} ${commit.title}`,
    ...section("Behavior", [...commit.changes, ...commit.impact]),
    `  Affected surfaces: ${surfaces.join("; ")}`,
    ...section(
      "Verification",
      commit.verification.map(({ text, evidence }) => `[${evidence}] ${text}`),
    ),
    ...section("Residual limits", commit.residualLimits),
    ...(oneOfSeveral ? [`  Boundary: ${commit.boundary ?? NOT_STATED}`] : []),
  ];
}
