// A bundle of its own, so that a commit with no pack does not pay for loading every check.
export { builtinChecks } from "../../../../checks/registry.js";
