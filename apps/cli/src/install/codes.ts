import type { CodeHelp } from "../../../../checks/kit/index.js";

/** What `init`, `migrate`, `upgrade`, `eject` and the other set-up commands refuse or warn of. */
export const INSTALL_CODES: Readonly<Record<string, CodeHelp>> = {
  "not-set-up": {
    meaning: "This work tree has no `.vinaya/managed.json`.",
    cure: "Run `vinaya init`.",
  },
  "set-up-interrupted": {
    meaning:
      "`init` or `migrate` was stopped while it tried the policy on recent commits, before it wrote anything.",
    cure: "Run it again. `--no-replay` leaves that step out.",
  },
  "managed-damaged": {
    meaning: "The record of what Vinaya wrote cannot be read.",
    cure: "Restore it from git.",
  },
  "managed-newer": {
    meaning: "A later version of Vinaya wrote the record.",
    cure: "Update Vinaya to the team's version.",
  },
  "markers-damaged": {
    meaning: "A generated file lacks one of Vinaya's two marker lines, or has one twice.",
    cure: "Put them right, or delete the file and run `vinaya upgrade`.",
  },
  "edit-unsafe": {
    meaning: "An edit to the file could change more than it should, as through a YAML alias.",
    cure: "Write the key that the message names as a plain mapping.",
  },
  "not-utf8": {
    meaning: "A file to edit is not UTF-8 text.",
    cure: "Save it as UTF-8.",
  },
  "path-outside": {
    meaning: "A path that Vinaya would write leaves the work tree's files, as through a symlink.",
    cure: "Put a real file or folder there, or take the path out of the record.",
  },
  "path-taken": {
    meaning: "A folder stands where a file has to go, or the reverse.",
    cure: "Move it out of the way.",
  },
  "hook-conflict": {
    meaning: "Another tool's hook is in the way, and cannot be set aside without loss.",
    cure: "Delete or merge the hooks that the message names.",
  },
  "hook-not-shell": {
    meaning: "A script in `.vinaya/hooks` is not a shell script, so Vinaya's lines cannot go into it.",
    cure: "Rename it, and call it from the new script.",
  },
  "hooks-path-set": {
    meaning: "`core.hooksPath` is set, so git ignores the folder of Vinaya's hooks.",
    cure: "Unset it, or run `vinaya init --no-install` and call the scripts from your hook manager.",
  },
  "hooks-folder-linked": {
    meaning: "`.git/hooks` is a symlink, and other repositories may share its target.",
    cure: "Replace it with a real folder, or run `vinaya init --no-install`.",
  },
  "check-exists": {
    meaning: "The config already has a check of that name, or its file exists.",
    cure: "Choose another name.",
  },
  "settings-invalid": {
    meaning: "A coding agent's settings file cannot be read as settings.",
    cure: "Correct the file.",
  },
  "nothing-to-migrate": {
    meaning: "The repository has no config of a hook manager that Vinaya can take over from.",
    cure: "Run `vinaya init`.",
  },
  "source-unreadable": {
    meaning: "The other hook manager's config could not be read.",
    cure: "Correct that file, and migrate again.",
  },
  "not-carried": {
    meaning: "`migrate` has no check that would do what this entry did.",
    cure: "Write the check by hand.",
  },
  "ci-setup-missing": {
    meaning: "The CI job has no way to install Vinaya.",
    cure: "Set `ci.setup`, or add Vinaya to `package.json`. Then run `vinaya upgrade`.",
  },
  "ci-tool-missing": {
    meaning: "The GitLab jobs need a program that their image lacks.",
    cure: "Install it in `ci.setup`, and run `vinaya upgrade`.",
  },
  "workflow-idle": {
    meaning: "`ci.workflows` lists a job whose check is not on.",
    cure: "Switch the check on, or take the job out of the list.",
  },
  "pipeline-not-included": {
    meaning: "`.gitlab-ci.yml` does not include the file of Vinaya's jobs.",
    cure: "Add the `include` entry that the message gives.",
  },
  "pipeline-stage-missing": {
    meaning: "The pipeline lacks the stage that Vinaya's jobs are in.",
    cure: "Add it to `stages`, or give the jobs another.",
  },
};
