import { version } from "../../../../package.json";

export const VERSION: string = version;

/** Tells apart two builds of one version. The launcher hands it in. */
declare const __build: string;

export function ownBuild(): string {
  return `${VERSION}+${__build}`;
}

/** The path of the `vinaya` command that is running, with symlinks resolved. The launcher hands it in. */
export function ownCommand(): string {
  return __filename;
}
