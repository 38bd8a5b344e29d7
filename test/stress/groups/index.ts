import { damage } from "./damage.js";
import { disks } from "./disks.js";
import { forge } from "./forge.js";
import { signals } from "./signals.js";
import { worktrees } from "./worktrees.js";

export const GROUPS = [signals, worktrees, disks, damage, forge];
