import { counted } from "../../../../checks/kit/index.js";
import { examine } from "../install/doctor/index.js";
import type { Item } from "../install/doctor/item.js";
import { type Colors, colorsFor, printJson, say } from "../output/print.js";
import { asTyped, indent, plain } from "../output/text.js";
import { inRepo } from "./in-repo.js";

export function doctor({ json = false }: { json?: boolean }): Promise<number> {
  return inRepo(json, async (repo, forge) => {
    const items = (await examine(repo, forge, process.env)).map(
      (item): Item => ({ ...item, message: asTyped(item.message), cure: item.cure && asTyped(item.cure) }),
    );
    if (json) printJson({ items: items.map(({ cure, ...item }) => ({ ...item, hint: cure })) });
    else say("stdout", render(items, colorsFor("stdout")));
    return items.some(({ level }) => level === "error") ? 1 : 0;
  });
}

function render(items: readonly Item[], colors: Colors): string {
  const marks = { ok: colors.green("✓"), warning: colors.yellow("!"), error: colors.red("✗") };
  const lines = items.map(({ code, level, message, cure }) => {
    const line = `${marks[level]} ${plain(message)}`;
    return cure === null
      ? line
      : `${line} ${colors.dim(`[${code}]`)}\n${indent(`fix: ${plain(cure)}`, "    ")}`;
  });
  const total = (level: Item["level"]): string =>
    counted(items.filter((item) => item.level === level).length, level);
  return [...lines, `vinaya: ${total("error")}, ${total("warning")}`].join("\n");
}
