import type { Pack } from "../../kit/index.js";

export const agentGuard: Pack = {
  name: "agent-guard",
  summary: "Keeps a coding agent from going around the gate.",
  details: "",
  checks: [],
};
