import { type Report, RING_TITLES, RINGS } from "../../cli/src/report/types.js";
import { el } from "./dom.js";
import type { Filter } from "./view.js";
import { bucketName, shortened } from "./words.js";

/** The bar is made once and never redrawn, so the focus stays where it is. */
export function filterBar(report: Report, apply: (filter: Filter) => void): HTMLElement {
  const names = report.checks.map(({ name }) => name).sort();
  const times = report.timeline.buckets.map(({ start }) => bucketName(start, report.timeline.unit));
  const last = times.length - 1;
  const check = select("check", ["All checks", ...names.map((name) => shortened(name, 80))]);
  const ring = select("ring", ["All rings", ...RINGS.map((one) => RING_TITLES[one])]);
  const from = select("from", times);
  const to = select("to", times, last);
  const clear = el("button", { type: "button", class: "clear", "aria-disabled": "true" }, "Clear filters");
  const form = el(
    "form",
    { class: "filters", "aria-label": "Filters" },
    ...[field("Check", check), field("Ring", ring), field("From", from), field("Through", to), clear],
  );

  const changed = (): void => {
    const whole = from.selectedIndex <= 0 && to.selectedIndex === last;
    const filter: Filter = {
      check: names[check.selectedIndex - 1],
      ring: RINGS[ring.selectedIndex - 1],
      time: whole ? undefined : { from: from.selectedIndex, to: to.selectedIndex },
    };
    clear.setAttribute("aria-disabled", String(Object.values(filter).every((part) => part === undefined)));
    apply(filter);
  };
  form.addEventListener("change", ({ target }) => {
    if (from.selectedIndex > to.selectedIndex) {
      if (target === from) to.selectedIndex = from.selectedIndex;
      else from.selectedIndex = to.selectedIndex;
    }
    changed();
  });
  clear.addEventListener("click", () => {
    form.reset();
    changed();
  });
  return form;
}

function select(id: string, options: readonly string[], chosen = 0): HTMLSelectElement {
  const list = el("select", { id: `filter-${id}`, autocomplete: "off" });
  for (const [at, text] of options.entries()) list.add(new Option(text, text, at === chosen, at === chosen));
  return list;
}

function field(label: string, list: HTMLSelectElement): HTMLElement {
  return el("div", {}, el("label", { for: list.id }, label), list);
}
