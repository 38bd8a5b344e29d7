import type { Command } from "commander";
import type { Finish } from "./values.js";

export function addLog(_program: Command, _finish: Finish): void {}
