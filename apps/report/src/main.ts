import type { Report } from "../../cli/src/report/types.js";
import { repaintCharts } from "./charts.js";
import { el } from "./dom.js";
import { filterBar } from "./filters.js";
import { cost } from "./sections/cost.js";
import { actions, footer, masthead, noEvents } from "./sections/opening.js";
import { people } from "./sections/people.js";
import { policyChanges } from "./sections/policy.js";
import { rules } from "./sections/rules.js";
import { tiles } from "./sections/tiles.js";
import { type Filter, sum, viewOf } from "./view.js";
import { amount, visible } from "./words.js";

const { report, filters }: { report: Report; filters: string[] } = JSON.parse(
  document.getElementById("report")?.textContent ?? "",
  (_, value) => (typeof value === "string" ? visible(value) : value),
);

function explorer(): HTMLElement {
  const figures = el("div");
  const status = el("p", { role: "status", class: "unseen" });
  const show = (filter: Filter): void => {
    const view = viewOf(report, filter);
    const refusals = sum(view.buckets, (bucket) => sum(bucket.refusals, ({ count }) => count));
    figures.replaceChildren(
      tiles(view, refusals),
      rules(view),
      cost(view),
      people(view),
      policyChanges(view),
    );
    status.textContent = `Showing ${amount(refusals, "refusal")}.`;
  };
  show({ check: undefined, ring: undefined, time: undefined });
  return el("div", {}, filterBar(report, show), status, figures);
}

const content = report.span === null ? [noEvents()] : [actions(report), explorer()];
document.body.append(masthead(report, filters), el("main", {}, ...content), footer(report));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaintCharts);
