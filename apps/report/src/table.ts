import { nothing } from "./card.js";
import { type Child, el, named, quiet } from "./dom.js";
import { moment, NONE, number, time } from "./words.js";

const FIRST_ROWS = 6;

export interface Column<Row> {
  title: string;
  /** What it is sorted by. Rows with `null` come last either way. */
  value(row: Row): string | number | null;
  cell(row: Row): Child;
  kind: "words" | "figure" | "date";
}

export function words<Row>(title: string, value: (row: Row) => string | null): Column<Row> {
  return { title, value, kind: "words", cell: (row) => named(value(row) ?? NONE) };
}

export function count<Row>(title: string, value: (row: Row) => number): Column<Row> {
  const cell = (row: Row): Child =>
    value(row) === 0 ? el("span", { class: "quiet" }, "0") : number(value(row));
  return { title, value, kind: "figure", cell };
}

export function duration<Row>(title: string, value: (row: Row) => number | null): Column<Row> {
  return { title, value, kind: "figure", cell: (row) => time(value(row)) };
}

export function date<Row>(title: string, at: (row: Row) => string, format = moment): Column<Row> {
  return { title, value: (row) => Date.parse(at(row)), kind: "date", cell: (row) => format(at(row)) };
}

interface Table<Row> {
  /** Its name, which is unique on the page. */
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  /** What is said in its place when there are no rows. */
  empty: string;
  /** What is said below it. */
  note?: string | false;
}

interface State {
  sort?: { column: string; descending: boolean };
  all: boolean;
}

/** A table's order and length outlast a change of filter. */
const states = new Map<string, State>();
const collator = new Intl.Collator("en", { numeric: true });

export function table<Row>({ label, columns, rows, empty, note }: Table<Row>): HTMLElement {
  if (rows.length === 0) return el("div", {}, nothing(empty), note && quiet(note));
  const state = states.get(label) ?? { all: false };
  states.set(label, state);
  const body = el("tbody");
  const more = el("button", { type: "button", class: "more" });
  const heads = columns.map(({ title, kind }) => {
    const button = el("button", { type: "button" }, title);
    button.addEventListener("click", () => {
      const descending = state.sort?.column === title ? !state.sort.descending : kind !== "words";
      state.sort = { column: title, descending };
      fill();
    });
    return el("th", { scope: "col", class: kind }, button);
  });

  function fill(): void {
    const at = columns.findIndex(({ title }) => title === state.sort?.column);
    const descending = state.sort?.descending === true;
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[at]?.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const shown = sorted(rows, columns[at], descending).slice(0, state.all ? undefined : FIRST_ROWS);
    body.replaceChildren(...shown.map((row) => line(row, columns)));
    more.textContent = state.all ? "Show fewer" : `Show all ${number(rows.length)}`;
  }
  more.addEventListener("click", () => {
    state.all = !state.all;
    fill();
    more.scrollIntoView({ block: "nearest" });
  });
  fill();

  const element = el("table", { "aria-label": label }, el("thead", {}, el("tr", {}, ...heads)), body);
  return el(
    "div",
    { class: "table" },
    el("div", { class: "scroller" }, element),
    rows.length > FIRST_ROWS && more,
    note && quiet(note),
  );
}

function line<Row>(row: Row, columns: readonly Column<Row>[]): HTMLElement {
  const cells = columns.map(({ kind, cell }, at) =>
    at === 0 ? el("th", { scope: "row", class: kind }, cell(row)) : el("td", { class: kind }, cell(row)),
  );
  return el("tr", {}, ...cells);
}

function sorted<Row>(
  rows: readonly Row[],
  column: Column<Row> | undefined,
  descending: boolean,
): readonly Row[] {
  if (column === undefined) return rows;
  return rows.toSorted((one, other) => {
    const [a, b] = [column.value(one), column.value(other)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === "number" && typeof b === "number" ? a - b : collator.compare(`${a}`, `${b}`);
    return descending ? -order : order;
  });
}
