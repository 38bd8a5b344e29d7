// What differs between forges for code that only prepares a request, and so loads no client.
import type { Failure } from "../../../../checks/kit/index.js";
import { defuseQuickActions, refuseQuickActions } from "./gitlab/quick-actions.js";
import type { ForgeClient, ForgeIdentity } from "./port.js";

interface Dialect {
  mostBodyCharacters: number;
  /** A pull request's head is the ref `<folder>/<number>/head`. */
  pullFolder: string;
  /** Why a body cannot be sent, if the forge would obey part of it. */
  refuseCommands?(body: string): Failure | undefined;
  /** The text, with nothing left in it that the forge would obey. */
  defuseCommands?(text: string): string;
}

export const DIALECTS: Readonly<Record<ForgeIdentity["kind"], Dialect>> = {
  github: { mostBodyCharacters: 65_536, pullFolder: "pull" },
  gitlab: {
    // That of a comment. A description may be a little longer.
    mostBodyCharacters: 1_000_000,
    pullFolder: "merge-requests",
    refuseCommands: refuseQuickActions,
    defuseCommands: defuseQuickActions,
  },
};

/** Without a forge it is GitHub's. */
export async function dialectOf(forge: ForgeClient): Promise<Dialect> {
  return DIALECTS[(await forge.kind()) ?? "github"];
}
