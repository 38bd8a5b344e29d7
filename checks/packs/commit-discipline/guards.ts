import type { AgentGuard } from "../../kit/index.js";
import { hooksPathOverride } from "../agent-guard/hooks-path-override.js";

const gitDashC: AgentGuard = {
  name: "git-dash-c",
  summary: "Denies an agent `git -C <dir>`.",
  why: "The permissions that people give an agent match the start of a command, and `-C` hides both the subcommand and the repository from them.",
  details:
    "Only the global option counts, so `git commit -C HEAD` is fine. With `denyDashC: false`, the command is judged in the folder that it names. Like every lock, this holds while the discipline is disabled.",
  codes: {
    "git-dash-c": {
      meaning: "An agent's git command has the global option `-C`.",
      cure: "Change to the folder with `cd`, and run git there.",
    },
  },
  options: {
    denyDashC: {
      key: "packs.commit-discipline.denyDashC",
      type: "boolean",
      description: "Whether an agent is denied `git -C <dir>`.",
      default: true,
    },
  },
};

const gitConfigOverride: AgentGuard = {
  name: "git-config-override",
  summary: "Denies an agent's git command that brings its own identity.",
  why: "A commit carries the identity that the person has set up, and never one that an agent made up.",
  details:
    "It covers `user.name` and `user.email` given by `git -c`, `--config-env` or the `GIT_CONFIG_*` variables. Like every lock, it holds while the discipline is disabled.",
  codes: {
    "git-config-override": {
      meaning: "An agent's git command sets `user.name` or `user.email` for itself.",
      cure: "Leave the setting out. If git has no identity, the person sets one.",
    },
  },
};

const sentinelProtect: AgentGuard = {
  name: "sentinel-protect",
  summary: "Keeps the operator's switches out of an agent's hands.",
  why: "A switch that the agent can flip restrains nothing.",
  details: `It denies \`vinaya discipline disable\`, \`enable\`, \`lock\` and \`unlock\`. It also denies creating, changing, moving or removing a file named \`git-discipline-disabled-*\` or \`git-discipline-deny\`, by the shell or an edit tool. Reading is fine.

There is no escape: the denial has the command for the operator to type. Like every lock, it holds while the discipline is disabled.`,
  codes: {
    "sentinel-protect": {
      meaning: "An agent would flip one of the operator's switches.",
      cure: "The operator runs `vinaya discipline` in a terminal of their own.",
    },
  },
};

const lockedRepository: AgentGuard = {
  name: "locked-repository",
  summary: "Denies an agent every git command that writes while the repository is locked.",
  why: "`vinaya discipline lock` lets the operator hold a repository still, as during a release or a repair.",
  details:
    "Commands that only read go on working: `status`, `log`, `diff`, `show` and the listings. Like every lock, it holds while the discipline is disabled.",
  codes: {
    "git-locked": {
      meaning: "The operator has locked the repository.",
      cure: "The operator runs `vinaya discipline unlock`.",
    },
  },
};

const reminders: AgentGuard = {
  name: "reminders",
  summary: "Holds each of an agent's commits until it has acknowledged one rule of good commits.",
  why: "Some rules cannot be checked by a program. One of them, shown at the moment of the commit, gets more attention than a page of them read at the start.",
  details: `The commit goes on once its command has the shell comment \`# ack-rule<N>:<password>\`. The denial gives the rule's number and text, and \`vinaya discipline rules\` lists the passwords. A commit that the message checks deny is not reminded, nor is one made by \`vinaya commit\`.

Rules 1 and 2 come up only when a subject breaks them, and need both a new subject and the ack. Rule 1 is for a subject that starts with one of \`activityVerbs\`. Rule 2 is for one that starts with Address or Apply and goes on to name a review, feedback, findings, comments or pride. Rule 3 is the subject's length, which \`commit-subject\` checks.

The rules from 4 on take turns, one for each commit. A commit that fails, and an amend, keep the turn. Each worktree and session has its own place in the rotation, kept in \`<git-common-dir>/vinaya/reminders/\`.

In \`reminderRules\`, a known password rewords its rule, \`[]\` drops it, and a new password adds a rule:

\`\`\`yaml
packs:
  commit-discipline:
    reminderRules:
      kralen: []
      lantern: Say which customers will notice the change.
\`\`\``,
  codes: {
    reminder: {
      meaning: "An agent's commit lacks the acknowledgement of the rule whose turn it is.",
      cure: "Hold the commit against the rule, then add the comment `# ack-rule<N>:<password>` to the command.",
    },
  },
  options: {
    reminders: {
      key: "packs.commit-discipline.reminders",
      type: "boolean",
      description: "Whether an agent's commits are held for a reminder.",
      default: true,
    },
    reminderRules: {
      key: "packs.commit-discipline.reminderRules",
      type: "mapping",
      description: "Changes to the rules: the text for each password, or `[]` to drop that rule.",
      default: {},
    },
    activityVerbs: {
      key: "packs.commit-discipline.activityVerbs",
      type: "strings",
      description: "First words of a subject that bring up rule 1.",
      default: [
        ...["Fix", "Add", "Land", "Make", "Address", "Apply", "Tweak", "Surface", "Plant"],
        ...["Place", "Pin", "Lay", "Anchor", "Set", "Stand", "Mount", "Install"],
      ],
      stricter: "more",
    },
    sessionTtlDays: {
      key: "packs.commit-discipline.sessionTtlDays",
      type: "integer",
      description: "The days for which an idle session's place in the rotation is kept.",
      default: 7,
    },
  },
};

export const guards: readonly AgentGuard[] = [
  gitDashC,
  gitConfigOverride,
  hooksPathOverride,
  sentinelProtect,
  lockedRepository,
  reminders,
];
