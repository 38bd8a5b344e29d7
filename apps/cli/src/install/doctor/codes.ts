import type { CodeHelp } from "../../../../../checks/kit/index.js";

/** The errors and warnings that only `vinaya doctor` reports. */
export const DOCTOR_CODES: Readonly<Record<string, CodeHelp>> = {
  "check-replaced": {
    meaning: "A config replaces a core check with a command of its own.",
    cure: "If that is not meant, give the command another name.",
  },
  "check-never-runs": {
    meaning: "No hook or job would ever start the check.",
    cure: "Change its `stages`, as the message says.",
  },
  "glob-unmatched": {
    meaning: "A check's pattern matches no tracked file.",
    cure: "Correct the pattern, or remove it.",
  },
  "branch-unmatched": {
    meaning: "A branch pattern in the config matches no branch that this clone knows.",
    cure: "Correct the pattern, or fetch the branch.",
  },
  "program-missing": {
    meaning: "The program that a check runs was not found.",
    cure: "Install the project's dependencies in this work tree, or the program itself, or correct `run`.",
  },
  "program-not-executable": {
    meaning: "The file that a check runs is not executable.",
    cure: "Make it executable, and commit that.",
  },
  "cwd-missing": {
    meaning: "The folder that a check runs in does not exist.",
    cure: "Correct `cwd`.",
  },
  "hook-missing": {
    meaning: "A hook script that the config needs is not in `.vinaya/hooks`.",
    cure: "Run `vinaya upgrade`.",
  },
  "hook-edited": {
    meaning: "The text between Vinaya's markers in a hook script was changed.",
    cure: "Move your lines outside the markers, and run `vinaya upgrade`.",
  },
  "hook-line-ends": {
    meaning: "A hook script has CRLF line ends, which a shell cannot run.",
    cure: "Run `vinaya upgrade`.",
  },
  "hook-not-executable": {
    meaning: "A hook script is not executable.",
    cure: "Run the command that the message gives.",
  },
  "hook-not-armed": {
    meaning: "Git does not start this hook in this clone.",
    cure: "Run `vinaya install`.",
  },
  "hook-outdated": {
    meaning: "A hook script is not what this version and config would write.",
    cure: "Run `vinaya upgrade`.",
  },
  "shim-outdated": {
    meaning: "A shim in `.git/hooks` is not what this version would write.",
    cure: "Run `vinaya install`.",
  },
  "workflow-missing": {
    meaning: "A CI job that the config asks for has no file.",
    cure: "Run `vinaya upgrade`.",
  },
  "workflow-drift": {
    meaning: "A CI job is not what this version and config would write.",
    cure: "Run `vinaya upgrade`.",
  },
  "workflow-edited": {
    meaning: "The generated text of a CI job was changed by hand.",
    cure: "Put the change into the config, and run `vinaya upgrade`.",
  },
  "workflow-other-forge": {
    meaning: "The CI jobs are for another forge than the one that `origin` is on.",
    cure: "Correct `ci.workflows`, and run `vinaya upgrade`.",
  },
  "check-no-workflow": {
    meaning: "A check needs a CI job of its own, and has none.",
    cure: "Add the job as the message says.",
  },
  "run-on-push-off": {
    meaning: "The CI job does not run when commits are pushed to a pull request.",
    cure: "Set `ci.runOnPush: true`, and run `vinaya upgrade`.",
  },
  "manifest-invalid": {
    meaning: "`package.json` cannot be read.",
    cure: "Correct the file.",
  },
  "review-no-principals": {
    meaning: "Reviews are required, and the config names nobody who could give one.",
    cure: "List their logins under `principals`.",
  },
  "principals-empty": {
    meaning: "The config names no principals, so nobody's waiver counts.",
    cure: "List their logins under `principals`.",
  },
  "doc-owners-doc-missing": {
    meaning: "`.vinaya/doc-owners` names a doc that does not exist.",
    cure: "Write the doc, or correct the line.",
  },
  "doc-owners-unmatched": {
    meaning: "A pattern in `.vinaya/doc-owners` matches no tracked file.",
    cure: "Correct the line, or remove it.",
  },
  "changeset-member-ships-nothing": {
    meaning: "What a package ships matches no tracked file, so no change to it asks for a changeset.",
    cure: "List its sources under `changesets.shipped`.",
  },
  "changeset-no-members": {
    meaning: "The repository uses Changesets, and `changeset-coverage` guards none of its packages.",
    cure: "Set `changesets.members` to `all`, or switch the check off.",
  },
  "default-branch-unknown": {
    meaning: "This clone does not know which branch is origin's default.",
    cure: "Run `git remote set-head origin --auto`.",
  },
  "forge-no-login": {
    meaning: "There is no token for the forge.",
    cure: "Log in as the message says.",
  },
  "agent-not-installed": {
    meaning: "A pack that guards coding agents is on, and no agent has Vinaya's hooks.",
    cure: "Run `vinaya agent install` for your agent.",
  },
  "agent-not-armed": {
    meaning: "A coding agent's settings no longer start Vinaya's hook.",
    cure: "Run `vinaya agent install` for that agent.",
  },
  "agent-script-missing": {
    meaning: "A script of the agent hook does not exist.",
    cure: "Run the command that the message gives.",
  },
  "agent-script-outdated": {
    meaning: "A script of the agent hook was edited, or written by another version.",
    cure: "Run the command that the message gives.",
  },
  "agent-settings-outdated": {
    meaning: "Vinaya's entries in an agent's settings are not what this version and config would write.",
    cure: "Run `vinaya agent install` for that agent.",
  },
};
