import { Document, isScalar, visit } from "yaml";

export type Mapping = Record<string, unknown>;

/** The comment for the end of a key's line, if it gets one. `text` is its value, when that is a text. */
export type Remark = (key: string, text: string) => string | undefined;

/** Keys whose value is `undefined` are left out. */
export function renderYaml(heading: readonly string[], data: Mapping, remarkOn?: Remark): string {
  const document = new Document(data, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(index, { key, value }, path) {
      if (!isScalar(key)) return;
      key.spaceBefore = index !== 0 && path.length === 2;
      const remark = remarkOn?.(String(key.value), isScalar(value) ? String(value.value) : "");
      if (remark === undefined) return;
      (isScalar(value) ? value : key).comment = ` ${remark}`;
      // A linter's exception for an expression holds for one line, so the text has to fit on that.
      if (isScalar(value) && String(value.value).includes("${{")) value.type = "QUOTE_DOUBLE";
    },
    Seq(_index, list) {
      list.flow = list.items.every((item) => isScalar(item) && /^[\w*-]+$/.test(String(item.value)));
    },
  });
  const body = document.toString({
    lineWidth: 0,
    doubleQuotedAsJSON: true,
    nullStr: "",
    flowCollectionPadding: false,
  });
  return heading.map((line) => `# ${line}\n`).join("") + body;
}

/** Lines of shell, as one block. */
export function script(...lines: string[]): string {
  return `${lines.join("\n").trim()}\n`;
}
