import type { Action, Report } from "../../../cli/src/report/types.js";
import { nothing, section } from "../card.js";
import { el, named, quiet, shellCommand } from "../dom.js";
import { amount, between, number } from "../words.js";

const KINDS: Record<Action["kind"], string> = {
  flaky: "Flaky",
  bypassed: "Bypassed",
  broken: "Broken",
  late: "Late",
  slow: "Slow",
  stuck: "Stuck",
  "never-ran": "Idle",
  "never-refused": "Silent",
};

export function masthead(
  { repos: [repo, ...others], span, read }: Report,
  filters: readonly string[],
): HTMLElement {
  const left = [
    read.unreadable > 0 && `${amount(read.unreadable, "line")} that could not be read`,
    read.newer > 0 && `${amount(read.newer, "event")} from a newer Vinaya`,
  ].filter(Boolean);
  return el(
    "header",
    { class: "masthead" },
    el("p", { class: "brand" }, "Vinaya report"),
    el("h1", {}, ...(repo === undefined ? ["How the policy is doing"] : [named(repo)])),
    others.length > 0 && quiet("With ", ...others.flatMap((name, at) => [at > 0 && ", ", named(name)])),
    span && quiet(between(span.from, span.to)),
    filters.length > 0 && quiet("Only the events that match ", named(filters.join(" "))),
    left.length > 0 && el("p", { class: "warning" }, `The figures leave out ${left.join(" and ")}.`),
  );
}

export function actions({ actions, enoughData, totals }: Report): HTMLElement {
  const none = enoughData
    ? "Nothing stands out in these runs."
    : `It is too early to advise, with only ${amount(totals.runs, "run")} in the log.`;
  const list = el("ol", { class: "card actions" }, ...actions.map(action));
  return section("Worth acting on", actions.length > 0 ? list : el("div", { class: "card" }, nothing(none)));
}

function action({ kind, title, evidence, advice, command }: Action): HTMLElement {
  return el(
    "li",
    {},
    el("span", { class: `tag ${kind}` }, KINDS[kind]),
    el("div", {}, el("h3", {}, title), quiet(evidence)),
    el("div", {}, el("p", {}, advice), shellCommand(command)),
  );
}

export function noEvents(): HTMLElement {
  const step = (text: string, command: string): HTMLElement =>
    el("li", {}, el("p", {}, text), shellCommand(command));
  return el(
    "section",
    { class: "card welcome" },
    el("h2", {}, "No events yet"),
    quiet(
      "Each run of the gate logs what it checked. From that, this page shows which rules refuse, what they cost and who goes round them.",
    ),
    el(
      "ol",
      {},
      step("Switch the hooks on, if they are not:", "vinaya init"),
      step("Commit as usual, or run the checks now:", "vinaya check --all"),
      step("Make this page again:", "vinaya report --html report.html"),
    ),
    quiet("If you expected events, see whether a filter left them out, or the policy says logs: false."),
  );
}

export function footer({ read, span }: Report): HTMLElement {
  const repeats = read.repeated > 0 ? `, after dropping ${number(read.repeated)} that came twice` : "";
  const source =
    span === null ? "" : `Made from ${amount(read.events, "event")}${repeats}. Times are in UTC. `;
  return el("footer", {}, quiet(`${source}This page works offline and sends nothing.`));
}
