import type { Pack } from "../../kit/index.js";
import { guards } from "./guards.js";

export const commitDiscipline: Pack = {
  name: "commit-discipline",
  summary: "Holds each commit message to a schema that says why the change was made and how it was proved.",
  details: "",
  checks: [],
  guards,
  hooks: ["prepare-commit-msg", "post-commit"],
};
