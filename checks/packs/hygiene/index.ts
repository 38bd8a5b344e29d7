import type { Pack } from "../../kit/index.js";

export const hygiene: Pack = {
  name: "hygiene",
  summary: "Everyday checks on the changed files that need no other tool.",
  details: "",
  checks: [],
};
