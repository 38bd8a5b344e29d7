import { type Child, el, quiet } from "./dom.js";
import type { Dimension, View } from "./view.js";

const DIMENSIONS: readonly Dimension[] = ["check", "ring", "time"];
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

interface Heading {
  id: string;
  title: string;
  about?: string;
  /** The filters that its figures follow. It owns up to any other that is set. */
  follows: readonly Dimension[];
}

export function unfollowed({ filter }: View, follows: readonly Dimension[]): Child {
  const left = DIMENSIONS.filter((one) => filter[one] !== undefined && !follows.includes(one));
  return left.length > 0 && el("p", { class: "unfollowed" }, `Not narrowed by ${either.format(left)}`);
}

export function card(view: View, { id, title, about, follows }: Heading, ...children: Child[]): HTMLElement {
  const heading = el("div", {}, el("h3", {}, title), about && quiet(about));
  return el(
    "article",
    { id, class: "card" },
    el("header", {}, heading, unfollowed(view, follows)),
    ...children,
  );
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return el("section", {}, el("h2", {}, title), ...children);
}

export function pair(...children: Child[]): HTMLElement {
  return el("div", { class: "pair" }, ...children);
}

export function nothing(text: string): HTMLElement {
  return el("p", { class: "nothing" }, text);
}

const choices = new Map<string, number>();

/** Radio buttons above what they choose between. The choice outlasts a change of filter. */
export function switcher(label: string, options: readonly [string, () => Child[]][]): HTMLElement {
  const panel = el("div");
  const show = (at: number): void => {
    choices.set(label, at);
    panel.replaceChildren(el("div", {}, ...(options[at]?.[1]() ?? [])));
  };
  const chosen = choices.get(label) ?? 0;
  const buttons = options.map(([text], at) => {
    const radio = el("input", { type: "radio", name: label });
    radio.checked = at === chosen;
    radio.addEventListener("change", () => show(at));
    return el("label", {}, radio, text);
  });
  show(chosen);
  return el(
    "div",
    {},
    el("div", { class: "switcher", role: "radiogroup", "aria-label": label }, ...buttons),
    panel,
  );
}
