import { isDeepStrictEqual } from "node:util";
import { shortList } from "../../../../checks/kit/index.js";
import { LOCAL_FILE } from "./layers.js";
import { definitionOf, type Policy, type ResolvedCheck } from "./types.js";

/** The note about what the local file does to the shared policy. There is none if it does nothing. */
export function describeLocalChanges(shared: Policy, own: Policy): string | undefined {
  const [before, after] = [definitions(shared), definitions(own)];
  const names = [...after.keys()];
  const kinds = {
    "switches off": [
      ...(shared.interceptWrites && !own.interceptWrites ? ["write interception"] : []),
      ...[...before.keys()].filter((name) => !after.has(name)),
    ],
    adds: names.filter((name) => !before.has(name)),
    changes: [
      ...names.filter((name) => before.has(name) && !isDeepStrictEqual(before.get(name), after.get(name))),
      ...(!shared.interceptWrites && own.interceptWrites ? ["rings"] : []),
      ...changedSettings(shared, own),
    ],
  };
  const parts = Object.entries(kinds).flatMap(([verb, what]) =>
    what.length > 0 ? [`${verb} ${shortList(what)}`] : [],
  );
  return parts.length > 0 ? `${LOCAL_FILE} ${parts.join("; ")}. CI ignores that file.` : undefined;
}

function definitions({ checks }: Policy): Map<string, Omit<ResolvedCheck, "state" | "source">> {
  // The round trip drops the fields that are present but undefined.
  return new Map(checks.map((check) => [check.name, JSON.parse(JSON.stringify(definitionOf(check)))]));
}

function changedSettings(shared: Policy, own: Policy): string[] {
  const apart: readonly string[] = ["checks", "off", "changes", "interceptWrites"];
  return (Object.keys(own) as (keyof Policy)[])
    .filter((key) => !apart.includes(key) && !isDeepStrictEqual(shared[key], own[key]))
    .map((key) => (key === "alwaysRunTests" ? "prePush.alwaysRun" : key));
}
