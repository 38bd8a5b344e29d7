export interface Word {
  /** Without its quoting. What only running the command could tell stands as it was written. */
  text: string;
  /** False when it depends on a variable, a glob or a substitution that cannot be read. */
  known: boolean;
}

/** One program that a shell command would start, with wrappers such as `env` and `sudo` looked through. */
export interface Call {
  /** The program's name without its folder. Empty when there is only an assignment or a redirection. */
  program: string;
  args: Word[];
  /** The words in front of the program that were looked through, such as `sudo -u ci` or `yarn`. */
  wrappers?: Word[];
  /** The variables that the command itself sets for it: by a prefix, by `env`, or by an earlier `export`. */
  variables: Record<string, Word>;
  /** Absolute. Absent after a `cd` to somewhere unknown. */
  cwd?: string;
  /** The text of a heredoc or here-string on its standard input. */
  input?: Word;
  /** The file on its standard input. */
  inputFile?: Word;
  /** The files that its redirections write. */
  writes: Word[];
}

/** A call of git, with its global options taken off and its aliases resolved. */
export interface GitCall {
  call: Call;
  /** Empty when there is none. `git --help` and `git --version` give `help` and `version`. */
  subcommand: string;
  args: Word[];
  /** Where git would run, after any `-C`. */
  cwd?: string;
  hasDashC: boolean;
  /** Whether an option or a variable names the git folder, the work tree or the index. */
  isRedirected?: boolean;
  /** The subcommand is a `!` alias. What that starts follows as calls of its own. */
  isShellAlias?: boolean;
  /** What `-c`, `--config-env` and `GIT_CONFIG_*` set. The keys are in lower case. */
  settings: Record<string, Word>;
}

export interface Script {
  /** In the order in which they would run. */
  calls: Call[];
  gitCalls: GitCall[];
  /** The real comments, without their `#`. */
  comments: string[];
  /** Why the text could not be read, if it could not. */
  fault?: string;
  /** The fault is one of size, so a shell would run the text all the same. */
  isPastLimit?: boolean;
}
