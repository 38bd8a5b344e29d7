import { expect, test } from "vitest";
import { declares, parseDeclarations } from "../../../checks/formats/doc-declarations.js";

const POINTER = "docs/a - b.md#c";
const accepts = async (body) => declares(await parseDeclarations(body), "neutral", POINTER);

test.each([
  `Doc-neutral: ${POINTER} — typo`,
  `DOC-NEUTRAL:${POINTER}–typo`,
  `- **Doc-neutral:** \`${POINTER}\` - typo`,
  `Intro\n\n1. __doc-neutral__:  ${POINTER}  -  \`typo\``,
])("accepts %j", async (body) => {
  expect(await accepts(body)).toBe(true);
});

test.each([
  `Doc-neutral: ${POINTER}`,
  `Doc-neutral: ${POINTER} — `,
  `**Doc-neutral: ${POINTER} — **`,
  `Doc-neutral: ${POINTER} — <!-- say why -->`,
  `Doc-neutral: ${POINTER}-typo`,
  "Doc-neutral: docs/a - b.md — typo",
  `Doc-neutral: ${POINTER}d — typo`,
  `Doc-ack: ${POINTER} — typo`,
  `Write Doc-neutral: ${POINTER} — typo`,
  `\`Doc-neutral: ${POINTER} — typo\``,
  `~~~\nDoc-neutral: ${POINTER} — typo\n~~~`,
  `<!--\nDoc-neutral: ${POINTER} — typo\n-->`,
])("does not accept %j", async (body) => {
  expect(await accepts(body)).toBe(false);
});
