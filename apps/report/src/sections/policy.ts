import type { PolicyChange } from "../../../cli/src/report/types.js";
import { card, section } from "../card.js";
import { el, named, tag } from "../dom.js";
import { date, table, words } from "../table.js";
import type { View } from "../view.js";
import { number } from "../words.js";

const MOST_NAMES = 6;

export function policyChanges(view: View): HTMLElement {
  const { items, more } = view.report.policyChanges;
  const { check, time } = view.filter;
  // A change of which the log has no detail may have touched any check.
  const touches = ({ detailed, added, removed, changed }: PolicyChange): boolean =>
    check === undefined || !detailed || [...added, ...removed, ...changed].includes(check);
  return section(
    "Where did the policy change?",
    card(
      view,
      {
        ...{ id: "policy", title: "Policy changes", follows: ["check", "time"] },
        about: "The first run under each new version or revert, the latest first.",
      },
      table<PolicyChange>({
        label: "Policy changes",
        columns: [
          date("When", ({ at }) => at),
          {
            ...words("What", (change) => parts(change).flat(2).join(" ")),
            cell: (change) => what(change, check),
          },
          words("Branch", ({ branch }) => branch),
          words("At commit", ({ sha }) => sha?.slice(0, 7) ?? null),
        ],
        rows: items.filter((change) => touches(change) && (!time || view.bucketAt(change.at) >= 0)).reverse(),
        empty: items.length === 0 ? "These events show no change." : "No change matches these filters.",
        note: more > 0 && `The report leaves out the earliest ${number(more)}.`,
      }),
    ),
  );
}

function parts({ added, changed, removed }: PolicyChange): [string, string[]][] {
  return Object.entries({ Added: added, Changed: changed, Removed: removed }).filter(
    ([, names]) => names.length > 0,
  );
}

function what(change: PolicyChange, chosen: string | undefined): HTMLElement {
  const lines = parts(change).map(([verb, names]) => {
    const shown = names.filter((name, at) => at < MOST_NAMES || name === chosen);
    const rest = names.length > shown.length && ` and ${number(names.length - shown.length)} more`;
    const list = shown.flatMap((name, at) => [at > 0 && ", ", named(name)]);
    return el("div", {}, el("span", { class: "quiet" }, `${verb} `), ...list, rest);
  });
  const vague = change.detailed ? "Settings outside the checks" : "The log does not say which checks";
  return el(
    "div",
    { class: "change" },
    ...(lines.length > 0 ? lines : [el("div", {}, vague)]),
    change.local && tag("with a local file"),
  );
}
