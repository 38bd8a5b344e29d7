export type Child = Node | string | false | null | undefined;

/** All of the page is made here. A string becomes a text node, so nothing from the log is ever read as markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** Text that a user chose. A right-to-left name does not move the words around it. */
export function named(text: string): HTMLElement {
  return el("bdi", { class: "name" }, text);
}

export function quiet(...children: Child[]): HTMLElement {
  return el("p", { class: "quiet" }, ...children);
}

export function tag(text: string): HTMLElement {
  return el("span", { class: "tag" }, text);
}

/** It wraps between words, and not after the hyphens of a flag. */
export function shellCommand(text: string): HTMLElement {
  const parts = text.split(/( +)/).map((part, at) => (at % 2 === 0 ? el("span", {}, part) : part));
  return el("code", { class: "command" }, ...parts);
}

const opened = new Set<string>();

/** It stays open when a filter redraws the page. */
export function disclosure(id: string, summary: string, ...children: Child[]): HTMLElement {
  const details = el("details", {}, el("summary", {}, summary), ...children);
  details.open = opened.has(id);
  details.addEventListener("toggle", () => (details.open ? opened.add(id) : opened.delete(id)));
  return details;
}
