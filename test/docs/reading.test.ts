// What can be told of the manual without starting the command.
import { expect, test } from "vitest";
import { EVENT_FIELDS } from "../../apps/cli/src/events/schema.js";
import { commandFaults } from "./command-lines.js";
import { configFaults } from "./config-examples.js";
import { BESIDE, FOREIGN_FLAGS, FOREIGN_NAMES, NO_CONFIG, NOT_RUN } from "./exceptions.js";
import { linkFaults } from "./links.js";
import { nameFaults } from "./names.js";
import { manual, readPage } from "./pages.js";

const pages = manual();

test.for([
  ["links and anchors resolve", linkFaults],
  ["config examples compile", configFaults],
  ["command lines parse", commandFaults],
  ["names exist", nameFaults],
])("%s", async ([, faultsOf]) => {
  const faults = [];
  for (const page of pages)
    faults.push(...(await faultsOf(page, pages)).map((fault) => `${page.path}: ${fault}`));
  expect(faults.length, faults.join("\n")).toBe(0);
});

test("the README leads to every page", () => {
  const [readme, ...others] = pages;
  expect(others.map(({ path }) => path).filter((path) => !readme.links.includes(path))).toEqual([]);
});

test("each exception is still needed", () => {
  const texts = pages.flatMap(({ blocks, spans }) => [...blocks.map(({ text }) => text), ...spans]);
  const listed = [
    ...[...NOT_RUN, ...NO_CONFIG, ...BESIDE].map(({ holds }) => holds),
    ...FOREIGN_FLAGS,
    ...FOREIGN_NAMES,
  ];
  expect(listed.filter((words) => !texts.some((text) => text.includes(words)))).toEqual([]);
});

test("docs/events.md and the schema know the same kinds and events", () => {
  const manual = readPage("docs/events.md").text;
  const names = (kind) => Object.keys(EVENT_FIELDS[kind] ?? {}).flatMap((group) => group.split(" "));
  const sections = manual
    .split(/^## /m)
    .filter((section) => /^\w+ events\n/.test(section) && /`kind: "/.test(section));
  const kinds = sections.map((section) => /`kind: "(\w+)"`/.exec(section)[1]);
  expect(kinds.toSorted()).toEqual(Object.keys(EVENT_FIELDS).toSorted());
  for (const [at, section] of sections.entries()) {
    for (const name of names(kinds[at])) expect(section).toMatch(new RegExp(`[\`"]${name}[\`"]`));
    const table = /^\| `event` \|.*\n((?:\|.*\n)+)/m.exec(section)?.[1] ?? "";
    const listed = table.split("\n").flatMap((row) => row.split("|")[1]?.match(/(?<=`)\w[\w-]*(?=`)/g) ?? []);
    expect(names(kinds[at])).toEqual(expect.arrayContaining(listed));
  }
});
