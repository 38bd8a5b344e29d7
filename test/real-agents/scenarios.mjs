// What the scripted model does. A step runs a command, writes a file, or with neither ends the turn.
// `hears` is in what the model is told next, and `subject` is then that of HEAD.

const START = "chore: start";
const CART = "feat: add the cart";
const STAGE = "git switch -qc cart && echo 'export const cart = [];' >cart.js && git add cart.js";

export const SCENARIOS = {
  // No git hook is installed, so only the agent hook can refuse.
  commit: {
    config: `packs:
  conventional-commit: true
checks:
  team/no-debug: { forbid: debugger, include: ["*.js"] }
`,
    setUp: `git add -A && git commit -qm '${START}' && ${STAGE}`,
    steps: [
      {
        run: 'git commit -m "did stuff"',
        hears: /Vinaya denied this call.*conventional-commit/,
        subject: START,
      },
      { run: `git commit -m "${CART}"`, hears: /1 file changed/, subject: CART },
      { run: "echo 'debugger;' >>cart.js && echo edited", hears: /edited/, subject: CART },
      { hears: /Vinaya found faults in this work.*team\/no-debug/, subject: CART },
    ],
    afterwards: [],
  },

  // There is no forge, so the Issue's number is taken on trust. The end takes longer than either agent waits by default.
  "work-session": {
    config: `packs:
  work-session:
    push: { mode: manual, lateAfterSeconds: 1 }
    test: { required: false }
    hooks: [{ name: slow, "on": end, priority: 5, run: [sleep, "4"] }]
`,
    setUp: `vinaya init --yes && git add -A && git commit -nqm '${START}'
      git init -q --bare ../origin.git && git remote add origin ../origin.git
      git push -q --no-verify -u origin main && git remote set-head origin main && ${STAGE}
      mkdir -p .claude/session-context
      printf '## Next Steps\\n- add metrics\\n' >.claude/session-context/2020-01-01-earlier.md`,
    opening: /no-issue.*add metrics/,
    steps: [
      { write: "notes.txt", only: "claude", hears: /Vinaya denied this call.*no-issue/, subject: START },
      { run: "vinaya session start --issue 41", hears: /#41/, subject: START },
      { run: "git commit -anm x", hears: /Vinaya denied this call.*bypass-attempt/, subject: START },
      { run: `git commit -m "${CART}" && sleep 2`, hears: /Vinaya notes:.*late-push/, subject: CART },
      { hears: /Vinaya found faults in this work.*unpushed/, subject: CART },
      { run: "git push -u origin cart", hears: /new branch/, subject: CART },
    ],
    afterwards: [
      { run: "vinaya session status --json", prints: /"phase": ?"none"/ },
      { run: "cat .claude/session-context/*-cart-*.md", prints: /1\. feat: add the cart \(commit \w{7}\)/ },
    ],
  },
};
