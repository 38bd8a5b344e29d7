import { version } from "../../../../package.json";

export const VERSION: string = version;

/** The path of the `vinaya` command that is running, with symlinks resolved. The launcher hands it in. */
export function ownCommand(): string {
  return __filename;
}
