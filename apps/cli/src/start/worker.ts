import { serveChecks } from "../gate/worker.js";

serveChecks();
