import { damage } from "./damage.js";
import { disks } from "./disks.js";
import { forge } from "./forge.js";
import { records } from "./records.js";
import { signals } from "./signals.js";
import { steps } from "./steps.js";
import { worktrees } from "./worktrees.js";

export const GROUPS = [signals, steps, worktrees, disks, damage, records, forge];
