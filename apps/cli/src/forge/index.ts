import { failure } from "../../../../checks/kit/index.js";
import type { ForgeClient, ForgeSource } from "./port.js";

/** Costs nothing until the first question: the client library is loaded then. */
export function openForge(_source: ForgeSource): ForgeClient {
  const none = async () => failure("forge-none", "This repository has no forge.", "Add a GitHub remote.");
  return new Proxy({} as ForgeClient, { get: (_, name) => (name === "then" ? undefined : none) });
}
