import type { AgentGuard } from "../../kit/index.js";

export const noVerify: AgentGuard = {
  name: "no-verify",
  summary: "Denies an agent's git command that skips the hooks.",
  why: "An agent that meets a failing hook often tries the same command without it. The fault then shows up in CI, far from its cause.",
  details:
    "It covers `--no-verify` on every git command that takes it, and `-n` on `git commit`, also in a cluster such as `-nm`. The same text in a message or a file name is fine.",
  codes: {
    "no-verify": {
      meaning: "An agent's git command would skip the hooks.",
      cure: "Run it without the flag, and fix what the hooks report.",
    },
  },
};

export const checkExclude: AgentGuard = {
  name: "check-exclude",
  summary: "Denies an agent's command that sets `VINAYA_CHECK_EXCLUDE`.",
  why: "Which check may be left out is for a person to decide.",
  details:
    "The variable counts as a prefix, with `env` and with `export`. Emptying it is fine, and so is a value that the person set before starting the agent.",
  codes: {
    "check-exclude": {
      meaning: "An agent's command would leave checks out.",
      cure: "Run it without the variable, and fix what the checks report.",
    },
  },
};

export const gateRemoval: AgentGuard = {
  name: "gate-removal",
  summary: "Denies an agent `vinaya eject` and `vinaya agent uninstall`.",
  why: "An agent should not remove the thing that judges its work.",
  details: "Both count through `npx`, `pnpm`, `yarn` and `bun` too. `--help` and `--dry-run` are fine.",
  codes: {
    "gate-removal": {
      meaning: "An agent's command would remove Vinaya's hooks.",
      cure: "Leave the command to a person, in a terminal of their own.",
    },
  },
};

export const deniedCommands: AgentGuard = {
  name: "denied-commands",
  summary: "Denies an agent the commands that the team lists.",
  why: "A rule in an instructions file can be forgotten. This one is given, with its reason, at the moment when it matters.",
  details: `An entry is compared with the words of each command that the shell would run, so \`echo "rm -rf"\` does not match \`rm -rf\`. It matches when all of these hold:

- The program is the same, whatever its folder. Wrappers such as \`sudo\`, \`env\` and \`sh -c\` are looked through.
- Each of its flags is there, in any position. \`rm -rf\` covers \`rm -fr\` and \`rm -r x -f\`. \`git push --force\` covers \`-f\`, and not \`--force-with-lease\`. With other programs, list each spelling.
- Its other words are there in order, and the first of them is the command's first: \`npm publish\` covers \`npm --tag next publish\` and not \`npm run publish\`. Git's aliases are resolved.`,
  codes: {
    "command-denied": {
      meaning: "An agent's command matches an entry of `deny`.",
      cure: "Do what the entry's reason says, or leave the command to a person.",
    },
  },
  options: {
    deny: {
      key: "packs.agent-guard.deny",
      type: "mapping",
      description: "Commands that an agent may not run, each with the reason that it is given.",
      default: {},
      stricter: "more",
    },
  },
};
