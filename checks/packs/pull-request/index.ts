import type { Pack } from "../../kit/index.js";

export const pullRequest: Pack = {
  name: "pull-request",
  summary: "Rules for the title, text, size, labels and branch of a pull request.",
  details: "",
  checks: [],
};
