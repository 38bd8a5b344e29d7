import type { AgentGuard } from "../../kit/index.js";

export const guards: readonly AgentGuard[] = [];
