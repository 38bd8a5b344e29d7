import type { Forge, PullRequest } from "./forge.js";
import type { Tests } from "./tests.js";

/** One path that differs between two trees. Modes and blob ids are git's; a missing side has none. */
export interface Change {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** The former name of a renamed file. */
  oldPath?: string;
  /** `100644`, `100755`, `120000` (symlink), `160000` (submodule), or `000000` when deleted. */
  mode: string;
  blob?: string;
  oldMode?: string;
  oldBlob?: string;
}

export interface TreeEntry {
  path: string;
  mode: string;
  blob: string;
}

/** Where a path leads in the candidate once its symlinks are followed. */
export type Location =
  | { kind: "file"; entry: TreeEntry }
  /** `path` is where a file would have to be. A circle of symlinks, or a path through a file, has none. */
  | { kind: "missing"; path?: string }
  | { kind: "folder" | "submodule" | "outside" };

/** A file as one commit wrote it. */
export interface FileVersion extends TreeEntry {
  commit: string;
  /** The blobs that it had in the commit's parents. */
  before: string[];
}

export interface Commit {
  id: string;
  parents: string[];
  author: { name: string; email: string };
  committer: { name: string; email: string };
  message: string;
}

/** A commit message to judge: the one being written, or that of a commit which exists. */
export interface Message {
  /** As git stores it, with LF line ends. */
  text: string;
  /** The comment lines that git drops from a message being written, without their mark. */
  comments: string[];
  /** What starts a comment line here, such as `#`. */
  commentMark: string;
  /** Absent for the message being written, whose content is the candidate. */
  commit?: Omit<Commit, "message">;
  /** The commit's first parent, or what that will be. Absent for a root. */
  parent?: string;
  /** Whether the message being written is that of a merge. */
  merging?: boolean;
}

/** A commit, or without one the candidate, set against a parent. With no parent, all of it is new. */
export interface Revision {
  commit?: string;
  parent?: string;
}

/** The commits that come before others, with each message given once. */
export interface Ancestry {
  /** For each commit asked about, ids from the newest down. */
  newest: string[][];
  messages: Record<string, string>;
}

/** One line of what git tells the pre-push hook. An id of zeros means that the side has no such ref. */
export interface PushedRef {
  /** A full ref name where there is one: `HEAD` is given as the branch that it stands for. */
  localRef: string;
  localSha: string;
  remoteRef: string;
  remoteSha: string;
}

/** What the runner worked out before any check started. */
export interface Facts {
  /** A git hook's name, `ci`, `write` for the write path, or `manual` for a run by hand. */
  stage: string;
  /** Whether the tree being judged is a commit's, the staged one, or the one on disk. */
  candidate: "commit" | "index" | "worktree";
  /** The branch being judged: the remote name in a push, else `BRANCH`, else the checked-out one. */
  branch?: string;
  /** Absent when `HEAD` is detached. */
  checkedOutBranch?: string;
  /** The target of `origin/HEAD`, where that is set. */
  defaultBranch?: string;
  /** The config's `baseBranches`: names or globs. */
  baseBranches?: readonly string[];
  hasOrigin: boolean;
  /** What the candidate is compared with: a name for messages, and a commit or the empty tree. */
  base?: { name: string; id: string };
  /** The commit being judged, or the one that staged work sits on. Absent before the first commit. */
  head?: string;
  /** Base against candidate. Absent means unknown, which is not the same as empty. */
  changed?: readonly Change[];
  /** Base against `head`, so without staged work. Absent means unknown. */
  committed?: readonly Change[];
  /** Present in a push only. */
  pushed?: readonly PushedRef[];
  /** `PR_NUMBER`, when that is a number. */
  prNumber?: number;
  /** The escapes that an agent's shell comment or its grant gave this run, such as `allow-wip-push`. */
  escapes?: readonly string[];
}

/** Reads the candidate, which is the tree being judged. The disk is never consulted. */
export interface Candidate {
  /** A file as text, with symlinks followed, no BOM and LF line ends. `undefined` if it is no file. */
  read(path: string): Promise<string | undefined>;
  /** An absolute path, or one that leaves the repository, is `outside` whether or not it exists. */
  locate(path: string): Promise<Location>;
  /** The same in the base. With no base, every path is `missing`. */
  locateInBase(path: string): Promise<Location>;
  /** The bytes of a blob, or only the first `limit` of them. */
  blob(id: string, limit?: number): Promise<Uint8Array>;
  /** The tracked paths that match any of the globs. */
  list(globs: readonly string[]): Promise<string[]>;
  /** Every tracked file, symlink and submodule, or only those of one mode. */
  entries(mode?: string): Promise<TreeEntry[]>;
  /** The size in bytes of each blob. */
  sizes(ids: readonly string[]): Promise<number[]>;
  /** The text files that match any of the globs and hold any of the texts. Far quicker than reading them all. */
  search(globs: readonly string[], texts: readonly string[]): Promise<TreeEntry[]>;
  /** For each change, the numbers of the lines that it adds or rewrites. Ask for many changes at once. */
  addedLines(changes: readonly Change[]): Promise<number[][]>;
  /** The commits from the base to `head`, oldest first. `undefined` when the base is unknown. */
  commits(): Promise<Commit[] | undefined>;
  /** What those commits wrote, oldest first. A merge wrote what differs from all of its parents. */
  versions(): Promise<FileVersion[] | undefined>;
  /** Those of the paths for which the candidate's attribute files set this git attribute, or make it `true`. */
  withAttribute(name: string, paths: readonly string[]): Promise<string[]>;
  /** Whether `head` is this commit or descends from it. False for a commit that this clone lacks. */
  descendsFrom(commit: string): Promise<boolean>;
  /**
   * The lines of `git diff --numstat` from the base to the candidate or, given a commit, from where that left
   * the base to it. `undefined` when the base is unknown or this clone lacks the commit.
   */
  numstat(commit?: string): Promise<string[] | undefined>;
}

/** Reads commits one by one. Each call costs the same few git processes, so ask about many at once. */
export interface History {
  /** What each changes. `touching`, a POSIX extended pattern, keeps the files with a changed line that matches. */
  deltas(revisions: readonly Revision[], touching?: string): Promise<Change[][]>;
  /** How many lines each inserts. A binary file has none. */
  insertions(revisions: readonly Revision[]): Promise<number[]>;
  /** Where a path leads in a commit's tree. */
  locateIn(commit: string, path: string): Promise<Location>;
  /** The `count` newest commits that each of these reaches, itself included. */
  ancestry(commits: readonly string[], count: number): Promise<Ancestry>;
  /**
   * Whether each link names a memory record that its `parents` reach, or `null` if a shallow clone leaves that
   * open. While a merge is being committed, what it merges counts as reached.
   */
  namesRecord(
    links: readonly { parents: readonly string[]; link: { pr: number } | { hash: string } }[],
  ): Promise<(boolean | null)[]>;
}

/** The text that goes with the change. Texts come with no BOM and with LF line ends. */
export interface Texts {
  /**
   * The pull request's body: `PR_BODY`, else the file `PR_BODY_FILE`, else that of `PR_NUMBER` on the
   * forge. `undefined` when the run has none, as in a hook. Rejects with `CannotJudge` if the forge fails.
   */
  body(): Promise<string | undefined>;
  /** The branch's draft body, as `vinaya pr draft` keeps it. */
  draft(): Promise<string | undefined>;
  /**
   * For a check that validates messages: at `commit-msg` the one being written, and elsewhere those of the
   * change, oldest first. A push gives only the user's own that the remote lacks.
   */
  messages(): Promise<Message[]>;
  /**
   * The pull request that the run is about: `PR_NUMBER`, or in `vinaya pr` what is known of it as it will be
   * written. `undefined` when the run has none. Rejects with `CannotJudge` if the forge fails.
   */
  pullRequest(): Promise<Partial<PullRequest> | undefined>;
}

/** One JSON value that lasts from run to run, to save work. It may be lost at any time, and only built-in checks have one. */
export interface Memory {
  recall(): Promise<unknown>;
  remember(value: unknown): Promise<void>;
}

/** For evidence that is never committed. Only this machine has it, so no verdict in CI may rest on it. */
export interface Disk {
  /** Whether a regular file is there. A relative path starts at the repository root. */
  isOnDisk(path: string): Promise<boolean>;
}

export interface UnpushedCommit {
  sha: string;
  subject: string;
  ageSeconds: number;
}

/** A worktree's open work session. */
export interface SessionView {
  /** `start` until its start hooks have passed. */
  phase: "start" | "active";
  issues: number[];
  /** Its commits that `HEAD` has and the remote lacks, oldest first. */
  unpushed: UnpushedCommit[];
  /** The bypasses of git's hooks that await a review. */
  bypasses: { message: string; hint: string; commit?: string }[];
}

/** Only built-in checks are shown a session, and none is in CI. */
export interface Sessions {
  /** `undefined` when none is open. Rejects with `CannotJudge` if its state cannot be read. */
  session(): Promise<SessionView | undefined>;
}

export interface LabelledText {
  /** Starts a sentence, as "The description" does. It is printed, so it must not be the user's text. */
  label: string;
  text: string | Uint8Array;
}

/** Holds no part of what was found. */
export interface PrivacyFinding {
  code: "secret" | "denied-term" | "scan-failed";
  /** secretlint's name for a secret, `denylist:<line>` for a term, or why the scan failed. */
  rule: string;
  /** Of the text that it is about. Absent when the scan failed as a whole. */
  label?: string;
  line?: number;
  message: string;
  hint: string;
}

/** The runner scans, so that no check sees the denylist. For any but a built-in check the scan fails. */
export interface Privacy {
  /** Each is a text, or the id of a blob. */
  scanPrivacy(
    texts: readonly ({ label: string; text: string } | { label: string; blob: string })[],
  ): Promise<PrivacyFinding[]>;
}

/** Everything that a check can know. */
export interface CheckContext<Options = Record<string, never>>
  extends Facts,
    Candidate,
    History,
    Tests,
    Disk,
    Texts,
    Sessions,
    Privacy,
    Memory {
  /** `changed` and `committed` hold what the check's `include` and `exclude` select. These hold everything. */
  whole: Pick<Facts, "changed" | "committed">;
  /** Whether the check's `include` and `exclude` leave it this path. */
  selects(path: string): boolean;
  /** With `--all-files` or `scope: full`, the check is asked to judge every tracked file. */
  allFiles: boolean;
  /** The variables that the check declared, where they are set. */
  env: Readonly<Record<string, string | undefined>>;
  options: Options;
  /** The names of the options that the config sets; the others hold their defaults. */
  configured: readonly string[];
  /** For a check that several packs share, those of them that are on. */
  packs: readonly string[];
  forge: Forge;
}
