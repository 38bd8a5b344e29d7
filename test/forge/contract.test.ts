import { expect, test } from "vitest";
import { startGitHub, TOKEN } from "../support/github/index.js";

test.each([
  ["GET", "pulls?state=opened", undefined, "Request for pulls/list"],
  ["GET", "pulls?branch=main", undefined, "Request for pulls/list"],
  ["PATCH", "pulls/9", '{"title":5}', "Request for pulls/update"],
  ["DELETE", "pulls/9", undefined, "No operation"],
])("the loopback GitHub objects to %s %s", async (method, path, body, objection) => {
  const github = await startGitHub();
  await fetch(`${github.url}/repos/acme/shop/${path}`, {
    method,
    body,
    headers: { authorization: `token ${TOKEN}` },
  });
  expect(github.mismatches.splice(0)).toEqual([expect.stringContaining(objection)]);
});

test("it objects to its own reply when that is not one that GitHub could send", async () => {
  const github = await startGitHub();
  github.addIssue({ title: 5 });
  await fetch(`${github.url}/repos/acme/shop/issues/1`);
  expect(github.mismatches.splice(0)).toEqual([expect.stringContaining("title must be string")]);
});
