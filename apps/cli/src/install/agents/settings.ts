// Vinaya's entries in an agent's settings file, whose every other byte is the user's.
import { isDeepStrictEqual } from "node:util";
import { findNodeAtLocation, getNodeValue, type JSONPath, type Node, type ParseError } from "jsonc-parser";
import { cleanText, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { SCRIPT_PATH } from "../../agent/paths.js";
import { withLineEndsOf } from "../tree-files.js";
import type { AgentSettings } from "./entries.js";
import { append, nodeAt, remove, replaceNode, textOf, treeOf } from "./json-text.js";

/** What uninstalling cannot tell from the file. A key is a path such as `hooks/Stop`, and the empty one is the root. */
export interface Traces {
  /** The text of each list or object that was there, and empty. */
  empty: Record<string, string>;
  /** The required keys that were added. */
  added: string[];
  /** The whole file, if it existed and held no value. */
  blank?: string;
}

const MOST_KB = 1024;

function eventsOf({ entries, sessionEntries }: AgentSettings): string[] {
  return Object.keys({ ...entries, ...sessionEntries });
}

export function settingsFault(settings: AgentSettings, text: string): Outcome<undefined> {
  const refuse = (fault: string): Outcome<never> =>
    failure(
      "settings-invalid",
      `${settings.path} ${fault}, so nothing was changed.`,
      "Correct the file, and run this again.",
    );
  if (text.length > MOST_KB * 1024) return refuse(`is larger than ${MOST_KB} KB`);
  const errors: ParseError[] = [];
  const root = treeOf(text, errors);
  if (errors[0])
    return refuse(`is not valid JSON at line ${text.slice(0, errors[0].offset).split("\n").length}`);
  if (root === undefined) return ok(undefined);
  if (root.type !== "object") return refuse("does not hold a JSON object");
  for (const keys of [["hooks"], ...eventsOf(settings).map((event) => ["hooks", event])]) {
    const node = nodeAt(text, keys);
    const isList = keys.length > 1;
    if (node === undefined) continue;
    if (node.type !== (isList ? "array" : "object")) {
      return refuse(`has a "${keys.join(".")}" that is not ${isList ? "a list" : "an object"}`);
    }
    const twins = node.parent?.parent?.children?.filter(
      ({ children }) => children?.[0]?.value === keys.at(-1),
    );
    if (twins?.length !== 1) return refuse(`has "${keys.join(".")}" more than once`);
  }
  return ok(undefined);
}

/** The hooks under an event that start Vinaya's script. Claude Code and Codex nest them in groups. */
function oursIn(text: string, event: string): Node[] {
  const inside = (node: Node): Node[] =>
    String(Object(getNodeValue(node)).command).includes(SCRIPT_PATH)
      ? [node]
      : (findNodeAtLocation(node, ["hooks"])?.children ?? []).flatMap(inside);
  return (nodeAt(text, ["hooks", event])?.children ?? []).flatMap(inside);
}

export function hasEntries(settings: AgentSettings, text: string): boolean {
  return eventsOf(settings).some((event) => oursIn(text, event).length > 0);
}

function isCurrent(text: string, event: string, entry: object): boolean {
  const items = nodeAt(text, ["hooks", event])?.children ?? [];
  const isEntry = (item: Node): boolean =>
    isDeepStrictEqual(JSON.parse(JSON.stringify(getNodeValue(item))), entry);
  return oursIn(text, event).length === 1 && items.some(isEntry);
}

/** For a text that `settingsFault` accepts. Without `sessions`, the events of a work session are taken out. */
export function withEntries(
  settings: AgentSettings,
  original: string | undefined,
  earlier?: Traces,
  sessions = false,
): { text: string; traces: Traces } {
  const entries = { ...settings.entries, ...(sessions && settings.sessionEntries) };
  const traces: Traces = { ...earlier, empty: { ...earlier?.empty }, added: [...(earlier?.added ?? [])] };
  let text = original ?? "";
  const made = new Set<string>();
  if (treeOf(text) === undefined) {
    if (original !== undefined) traces.blank = original;
    text += withLineEndsOf(text, cleanText(text) === "" || text.endsWith("\n") ? "{}\n" : "\n{}\n");
    made.add("");
  }
  const add = (path: string[], value: unknown, key?: string): void => {
    const container = nodeAt(text, path);
    if (container === undefined) throw new Error(`The settings have no ${path.join(".")}.`);
    const name = path.join("/");
    if (container.children?.length === 0 && !made.has(name))
      traces.empty[name] = textOf(text, container).replaceAll("\r\n", "\n");
    text = append(text, container, value, key);
    if (key !== undefined) made.add([...path, key].join("/"));
  };
  for (const [key, value] of Object.entries(settings.required)) {
    if (nodeAt(text, [key]) !== undefined) continue;
    add([], value, key);
    if (!traces.added.includes(key)) traces.added.push(key);
  }
  const wanted = Object.entries(entries).filter(([event, entry]) => !isCurrent(text, event, entry));
  if (nodeAt(text, ["hooks"]) === undefined)
    add([], Object.fromEntries(wanted.map(([event, entry]) => [event, [entry]])), "hooks");
  else {
    for (const [event, entry] of wanted) {
      if (oursIn(text, event).length > 0) made.add(`hooks/${event}`);
      text = withoutOurs(text, event);
      if (nodeAt(text, ["hooks", event]) === undefined) add(["hooks"], [entry], event);
      else add(["hooks", event], entry);
    }
  }
  for (const event of eventsOf(settings).filter((name) => !(name in entries))) {
    text = withoutEvent(text, event, traces);
    delete traces.empty[`hooks/${event}`];
  }
  return { text, traces };
}

function withoutOurs(text: string, event: string): string {
  const [hook] = oursIn(text, event);
  if (hook === undefined) return text;
  const list = hook.parent;
  const isAloneInGroup = list?.parent?.children?.[0]?.value === "hooks" && list.children?.length === 1;
  return withoutOurs(remove(text, (isAloneInGroup && list.parent?.parent) || hook), event);
}

function withoutEvent(text: string, event: string, traces?: Traces): string {
  return oursIn(text, event).length > 0
    ? tidy(withoutOurs(text, event), ["hooks", event], traces).text
    : text;
}

/** Puts an emptied list or object back as it was. `gone` says that it is removed or, for the root, may be. */
function tidy(text: string, path: JSONPath, traces?: Traces): { text: string; gone: boolean } {
  const node = nodeAt(text, path);
  if (node?.children?.length !== 0) return { text, gone: false };
  const was = traces?.empty[path.join("/")];
  const unblank = (piece: string): string => piece.replace(/\s/g, "");
  const now = unblank(textOf(text, node));
  if (was !== undefined)
    return { text: unblank(was) === now ? replaceNode(text, node, was) : text, gone: false };
  const gone = now.length <= 2;
  return { text: gone && path.length > 0 ? remove(text, node) : text, gone };
}

/** `undefined` when the file was Vinaya's alone. */
export function withoutEntries(
  settings: AgentSettings,
  original: string,
  traces?: Traces,
): string | undefined {
  let text = original;
  for (const event of eventsOf(settings)) text = withoutEvent(text, event, traces);
  text = tidy(text, ["hooks"], traces).text;
  for (const key of traces?.added ?? []) {
    const [node, hooks] = [nodeAt(text, [key]), nodeAt(text, ["hooks"])];
    // A key that came before `hooks` came with it, and the hooks that the user has put there since need it.
    if (node !== undefined && node.offset > (hooks?.offset ?? 0)) text = remove(text, node);
  }
  const root = tidy(text, [], traces);
  return root.gone ? traces?.blank : root.text;
}
