import type { Pack } from "../../kit/index.js";
import { guards } from "./guards.js";

export const commitTemplate: Pack = {
  name: "commit-template",
  summary: "Holds commit messages to a template of changes, impact, verification and limits.",
  details: "",
  checks: [],
  guards,
};
