import { test } from "vitest";
import { tempRepo } from "../support/repo.js";
import { firstDay, PROJECT } from "./journey.js";

test("a team is stopped at commit, at push, in CI and before a pull request, and recovers each time", async () => {
  await firstDay(await tempRepo({ files: PROJECT, branch: "main" }), "vinaya");
});
