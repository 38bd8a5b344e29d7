import type { Pack } from "../../kit/index.js";

export const conventionalCommit: Pack = {
  name: "conventional-commit",
  summary: "Holds commit messages to Conventional Commits, with the verdicts of commitlint.",
  details: "",
  checks: [],
};
