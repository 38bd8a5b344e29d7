import { serveChecks } from "../gate/builtin/worker.js";

serveChecks();
