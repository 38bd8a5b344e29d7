import type { CodeHelp } from "../../../../checks/kit/index.js";

/** The findings that the runner itself adds, about a check or about the config. */
export const RUNNER_CODES: Readonly<Record<string, CodeHelp>> = {
  "check-failed": {
    meaning: "A command exited with one of its `failCodes` and printed no finding of its own.",
    cure: "Fix what its output reports. Give the check a `hint` to say how.",
  },
  "check-crashed": {
    meaning: "A check was killed, or exited with a code that is neither 0 nor in its `failCodes`.",
    cure: "Read its output. If the code means that it found something, add it to `failCodes`.",
  },
  "check-timeout": {
    meaning: "A check ran past its `timeoutMs`, and its whole process group was ended.",
    cure: "Find what holds it up, or raise the limit.",
  },
  "check-cancelled": {
    meaning: "The run was interrupted before the check finished.",
    cure: "Run it again.",
  },
  "check-not-reached": {
    meaning: "In a comparison, a check did not run because one that it comes `after` did not pass.",
    cure: "Make that one pass, or take it out of `after`.",
  },
  "findings-inherited": {
    meaning: "A warning: `--only-new` let findings pass because the target has them too.",
    cure: "Repair them when you can. `--verbose` lists them.",
  },
  "target-unknown": {
    meaning: "What `--compare` names is no commit in this clone.",
    cure: "Fetch it, or name one that is here.",
  },
  "range-unknown": {
    meaning: "What `vinaya replay` was given is no range of commits in this clone.",
    cure: "Name one as for `git log`, such as `main~20..main`. Fetch it if need be.",
  },
  "setup-missing": {
    meaning: "`--setup` was given, and the config in `HEAD` has no `scratch.setup`.",
    cure: "Set it to the command that installs your packages, and commit it.",
  },
  "setup-failed": {
    meaning:
      "Under `--compare --setup`, the command in `scratch.setup` failed, so no check could start there.",
    cure: "Make it work in a fresh clone of that commit.",
  },
  "check-waived": {
    meaning:
      "A warning: a principal's label `vinaya/waiver:<check>` made the check advisory on this pull request.",
    cure: "Remove the label to make it binding again.",
  },
  "waiver-unverified": {
    meaning: "A warning: a waiver label was not added by a principal, or the forge did not say who added it.",
    cure: "Have a principal remove the label and add it again.",
  },
  "policy-weakened": {
    meaning:
      "In CI, the change removes, replaces or weakens a check or a `doc-owners` binding that its base has.",
    cure: "Undo that, or have a principal add the label `vinaya/waiver:policy`.",
  },
  "message-too-large": {
    meaning: "A commit message is over 1 MiB, or those of a range of commits are over 32 MiB together.",
    cure: "Shorten it, or start from a later base.",
  },
  "message-unreadable": {
    meaning: "A commit message is not UTF-8 text, or its lines end in CR alone.",
    cure: "Save it as UTF-8, with LF or CRLF line ends.",
  },
  "pack-conflict": {
    meaning: "Two packs that are on ask for things that cannot both hold.",
    cure: "Make the change that the finding names, or switch one of them off.",
  },
  "pack-overlap": {
    meaning: "A warning: two packs that are on rule on the same thing, and every refusal of either stands.",
    cure: "If that is not meant, switch one of them off.",
  },
  "tests-unlisted": {
    meaning: "A warning: the pack `work-session` names no tests, so any command counts as one.",
    cure: "Set its `test.commands` or `test.checks`.",
  },
  "test-not-started": {
    meaning: "The program that `vinaya test` was given is missing or not executable. No receipt was stored.",
    cure: "Install or stage it, or correct its name. No shell reads the command, so each word is an argument of its own.",
  },
  "test-check-unknown": {
    meaning: "A warning: `test.checks` of the pack `work-session` names a check that is not on.",
    cure: "Correct the name, or remove it.",
  },
  "check-not-started": {
    meaning: "A check's program is missing or not executable, or its `cwd` does not exist.",
    cure: "Install the program, or correct `run` or `cwd`. `vinaya doctor` lists missing programs.",
  },
  "check-missing-env": {
    meaning: "A variable that the check requires is not set.",
    cure: "Set it, or declare it as `{ optional: true }`.",
  },
  "check-malformed-finding": {
    meaning: "A check printed a JSON line with a `schema` key that is not a valid finding.",
    cure: "Correct the check, or have it print that line on stdout.",
  },
  "forbidden-line": {
    meaning: "An added line matches a check's `forbid` pattern.",
    cure: "Change or remove the line.",
  },
  "file-name-not-utf8": {
    meaning: "A selected file's name is not valid UTF-8, so it cannot be handed to a command.",
    cure: "Rename the file, or list it under the check's `exclude`.",
  },
  "fix-needed": {
    meaning: "A fixer would change a file, in a run that may not keep fixes, such as a push or CI.",
    cure: "Run `vinaya check <name> --fix`, and commit what it stages.",
  },
  "fix-damaged-file": {
    meaning:
      "A fixer emptied or deleted a file, or failed after cutting one short. Nothing that it did was kept.",
    cure: "Find out why the fixer does that, or exclude the file from it.",
  },
  "fix-abandoned": {
    meaning: "A run was killed while a fixer wrote a file, and the commit holds what was left of that file.",
    cure: "Restore it with the command that the run prints, stage it, and commit again.",
  },
  "fix-withheld": {
    meaning: "A warning: a fixer with `inPlace` was not given a file that has unstaged edits.",
    cure: "Stage the whole file, or remove `inPlace`.",
  },
  "fix-not-staged": {
    meaning: "A fix could not be staged, because the index is locked or the file was staged again meanwhile.",
    cure: "Run it again.",
  },
  "index-changed": {
    meaning:
      "Something was staged while a commit's checks ran, so the commit is not what they judged. The result is named `index`. From `vinaya commit --resume`: the index is not as the attempt staged it.",
    cure: "Review what is staged and commit again, or resume with `--accept-hook-changes`. Declare a check that stages files with `fix: true`.",
  },
  "nothing-to-commit": {
    meaning: "The fixers undid all of the staged changes.",
    cure: "Stage a change that the fixers keep. An amend, or a commit with `--allow-empty`, passes when it is repeated.",
  },
  "scratch-incomplete": {
    meaning:
      "A warning beside a failure: the scratch checkout lacked ignored files that were too large to copy.",
    cure: "List them under `scratch.link` if the check needs them, or under `scratch.skip` if not.",
  },
  "variable-too-large": {
    meaning:
      "A warning: `PR_BODY`, `ISSUE_BODY` or `VINAYA_PUSH_REFS` does not fit in a variable, and came only as a file.",
    cure: "Declare and read `PR_BODY_FILE`, `ISSUE_BODY_FILE` or `VINAYA_PUSH_REFS_FILE`.",
  },
  "config-syntax": {
    meaning: "The config is not valid YAML or JSON in UTF-8.",
    cure: "Correct it at the line given. Globs that start with `*` or `!` need quotes.",
  },
  "config-too-large": {
    meaning: "A config file, or the policy as a whole, is past a limit on its size, nesting or aliases.",
    cure: "Bring it under the limit that the finding names.",
  },
  "config-unknown-key": {
    meaning: "The config has a key that Vinaya does not know.",
    cure: "Use the spelling that the finding suggests.",
  },
  "config-wrong-value": {
    meaning: "A value in the config has the wrong type or is out of range.",
    cure: "Change it to what the finding names.",
  },
  "config-check-name": {
    meaning: "A key under `checks` is not a core check, `owner/name`, or the full name of a project's check.",
    cure: "Rename it. Both halves take lower-case letters, digits and hyphens, and the owner is not `vinaya`.",
  },
  "config-command": {
    meaning: "A check's `run` is missing, has an open quote, needs a shell, or misplaces a placeholder.",
    cure: "Correct the command as the finding says.",
  },
  "config-order": {
    meaning: "`after` names a check that does not exist, or checks wait for each other in a circle.",
    cure: "Correct the name, or break the circle.",
  },
  "config-extends": {
    meaning: "An `extends` entry names no file or installed package, closes a circle, or lies too deep.",
    cure: "Install the package, or correct or remove the entry.",
  },
  "config-newer": {
    meaning: "A config's `version` is that of a later format.",
    cure: "Update Vinaya.",
  },
  "config-misplaced": {
    meaning:
      "A project's config, an extended file or `vinaya.local.yaml` holds what only the root config may.",
    cure: "Move it to the root config.",
  },
  "config-local-tracked": {
    meaning: "Git tracks `vinaya.local.yaml`, which is meant for one person's machine.",
    cure: "Add it to `.gitignore`, and run `git rm --cached vinaya.local.yaml`.",
  },
  "command-unparsable": {
    meaning: "An agent's command holds the word git, and is no valid shell syntax.",
    cure: "Correct it, or run git in a short command of its own.",
  },
  "command-too-large": {
    meaning: "An agent's command is too long, nests too deeply or expands too far to be read.",
    cure: "Split it into shorter commands, and write long text with the edit tool.",
  },
  "hook-timeout": {
    meaning: "The agent hook had no verdict on a git write in its time.",
    cure: "Run the command again, or leave it to a person.",
  },
  "config-misnamed": {
    meaning: "There is no config, but a file has its name in another letter case or with `.txt` added.",
    cure: "Rename that file.",
  },
  "config-duplicate": {
    meaning: "A folder has more than one config file.",
    cure: "Keep one.",
  },
};
