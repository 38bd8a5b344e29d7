import {
  type Bypasses,
  type BypassSeen,
  type Party,
  RING_TITLES,
  type Some,
} from "../../../cli/src/report/types.js";
import { unseenBypasses } from "../../../cli/src/report/unseen.js";
import { card, section, switcher } from "../card.js";
import { type Child, disclosure } from "../dom.js";
import { count, date, duration, table, words } from "../table.js";
import type { View } from "../view.js";
import { number } from "../words.js";

const REASONS = new Map([
  ["no-verify", "Hooks skipped (--no-verify)"],
  ["VINAYA_CHECK_EXCLUDE", "Check left out (VINAYA_CHECK_EXCLUDE)"],
  ["waiver", "Waived with a label"],
  ["discipline-skip", "Skip trailer in the message"],
  ["disabled", "Agent hook disabled"],
]);

type Kind = Bypasses["kinds"]["items"][number];

const HOW = words<Kind | BypassSeen>("How", ({ reason }) => REASONS.get(reason) ?? reason);
const CHECK = words<Kind | BypassSeen>("Check", ({ check }) => check ?? "All");

export function people(view: View): HTMLElement {
  return section("Who is slowed down, or goes round?", parties(view), bypasses(view));
}

function parties(view: View): HTMLElement {
  const { who, rings } = view.report;
  const list = (title: string, { items, more }: Some<Party>, empty: string): [string, () => Child[]] => [
    title,
    () => [
      table<Party>({
        label: `Runs by ${title.toLowerCase()}`,
        columns: [
          words(title, ({ name }) => name),
          count("Runs", ({ runs }) => runs),
          count("Refused", ({ refusedRuns }) => refusedRuns),
          count("Bypasses", ({ bypasses }) => bypasses),
          duration("Gate time", ({ durationMs }) => durationMs),
        ],
        ...{ rows: items, empty },
        note: more > 0 && `And ${number(more)} more, with no more refused runs and bypasses than these.`,
      }),
    ],
  ];
  const byRing = rings.map((figures) => ({ ...figures, name: RING_TITLES[figures.ring] }));
  return card(
    view,
    { id: "who", title: "Runs, refusals and bypasses", follows: [] },
    switcher("Group the runs", [
      list("Branch", who.branches, "No event names a branch."),
      list("Role", who.roles, "No event names a role."),
      list("Ring", { items: byRing, more: 0 }, "There are no runs."),
      list("Host", who.hosts, "No event names a host."),
      list("Waiver", who.actors, "Nobody has waived a refusal."),
    ]),
  );
}

function bypasses(view: View): HTMLElement {
  const { kinds, latest } = view.report.bypasses;
  const recent = table<BypassSeen>({
    label: "The latest bypasses",
    columns: [
      date("When", ({ at }) => at),
      HOW,
      CHECK,
      words("Branch", ({ branch }) => branch),
      words("Who", ({ actor, role }) => actor ?? role),
      words("Commit", ({ sha }) => sha?.slice(0, 7) ?? null),
    ],
    rows: latest.items.filter(({ check }) => view.hasCheck(check)),
    empty: "None of these names this check.",
    note: latest.more > 0 && `For the ${number(latest.more)} before these, run: vinaya log --outcome bypass`,
  });
  return card(
    view,
    {
      id: "bypasses",
      title: "Bypasses",
      about: `Each time that a rule was seen to be got round. ${unseenBypasses(view.report.bypasses)}`,
      follows: ["check"],
    },
    table<Kind>({
      label: "Bypasses",
      columns: [HOW, CHECK, count("Times", ({ count }) => count), date("Last", ({ last }) => last)],
      rows: kinds.items.filter(({ check }) => view.hasCheck(check)),
      empty:
        view.filter.check === undefined ? "No bypass was logged." : "No bypass listed here names this check.",
      note: kinds.more > 0 && `The report leaves out the rarest ${number(kinds.more)} of these rows.`,
    }),
    latest.items.length > 0 && disclosure("bypasses", "Show the latest, one by one", recent),
  );
}
