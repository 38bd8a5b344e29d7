import type { Flaky, NeverFired } from "../../../cli/src/report/types.js";
import { card, pair, section } from "../card.js";
import { count, date, table, words } from "../table.js";
import type { View } from "../view.js";
import { number } from "../words.js";
import { refusals } from "./refusals.js";

export function rules(view: View): HTMLElement {
  return section("Which rules earn their keep?", refusals(view), pair(flaky(view), neverFired(view)));
}

function flaky(view: View): HTMLElement {
  return card(
    view,
    {
      id: "flaky",
      title: "Flaky checks",
      about: "They passed and failed on the same input.",
      follows: ["check"],
    },
    table<Flaky>({
      label: "Flaky checks",
      columns: [
        words("Check", ({ check }) => check),
        count("Inputs", ({ inputs }) => inputs),
        date("Last failed", ({ latest }) => latest.at),
        words("Branch", ({ latest }) => latest.branch),
      ],
      rows: view.report.flaky.filter(({ check }) => view.hasCheck(check)),
      empty:
        view.filter.check === undefined
          ? "No check was seen to do that."
          : "This check was not seen to do that.",
    }),
  );
}

function neverFired(view: View): HTMLElement {
  const { neverFired } = view.report;
  const none =
    view.filter.check === undefined ? "Every check has refused something." : "This check is not among them.";
  return card(
    view,
    {
      ...{ id: "never-fired", title: "Never fired", follows: ["check"] },
      about: "They are in today's policy, and refused nothing in this log.",
    },
    table<NeverFired>({
      label: "Checks that never fired",
      columns: [
        words("Check", ({ check }) => check),
        {
          ...count("Runs", ({ runs }) => runs),
          cell: ({ runs }) => (runs === 0 ? "never ran" : number(runs)),
        },
        count("Only warned", ({ remarks }) => remarks),
      ],
      rows: (neverFired ?? []).filter(({ check }) => view.hasCheck(check)).sort((a, b) => b.runs - a.runs),
      empty: neverFired === null ? "This is unknown, because today's policy could not be loaded." : none,
    }),
  );
}
