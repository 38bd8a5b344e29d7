import type { Finding, Outcome } from "../../../../checks/kit/index.js";
import type { ForgeClient } from "../forge/port.js";
import type { Repo } from "../git/repo.js";
import type { Policy } from "../policy/types.js";
import type { Env } from "../system/env.js";
import type { Script } from "./shell/types.js";

export type Agent = "claude" | "codex" | "cursor";

/** What an agent is about to do, in the same words whichever agent it is. */
export type Action =
  | { kind: "shell"; command: string }
  /** The paths are absolute. */
  | { kind: "edit"; paths: string[] }
  /** `resumed` says that a hook has already sent it back to work once. */
  | { kind: "stop"; resumed: boolean }
  | { kind: Moment };

/** What has happened, and cannot be refused: it started, a command ran, its memory is about to be cut, it ended. */
export type Moment = "start" | "ran" | "compact" | "end";

export interface AgentCall {
  agent: Agent;
  action: Action;
  cwd: string;
  sessionId?: string;
}

/** A repository, with the policy that its files on disk give. */
export interface Workplace {
  repo: Repo;
  forge: ForgeClient;
  policy: Policy;
}

/** All that a guard knows. */
export interface Scene extends AgentCall {
  env: Env;
  /** The repository that the agent works in. */
  here: Workplace;
  /** The parsed command. For any other action it holds nothing. */
  script: Script;
  /** The repository around another folder, if there is one. Fails when its config is refused. */
  at(folder: string): Promise<Outcome<Workplace | undefined>>;
}

/** `deny` stops the call or, at a stop, sends the agent back to work. `ask` leaves it to the person. */
export interface Ruling extends Finding {
  /** The guard or check that speaks. */
  check: string;
  answer: "deny" | "ask" | "note";
  /** The message is all that the agent hears of it, with no heading, code or cure. */
  verbatim?: boolean;
  /** The guard that denies the same act, and need not be heard beside this. */
  replaces?: string;
  /** Where the cure is to be typed, if not where the agent is. */
  folder?: string;
}

export type Guard = (scene: Scene) => Promise<Ruling[]>;
