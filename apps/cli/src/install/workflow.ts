export { setupFault, wantsWorkflow } from "./workflows/index.js";
