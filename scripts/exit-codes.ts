// What each command's exit codes mean, for docs/commands.md.

type Meanings = Readonly<Record<number, string>>;

const DONE = { 0: "Done." };
const CHANGING = {
  0: "Done, nothing to do, or a dry run.",
  1: "You declined.",
  2: "No terminal and no `--yes`, or something is in the way.",
};
const VERDICT = {
  0: "Every check passed, was skipped, is advisory, or is `principalOwed` and only waits.",
  1: "A check failed, timed out or could not judge.",
};
const SENDING = {
  0: "Done, or valid under `--validate-only`. Warnings never refuse.",
  1: "A check, the body's encoding or size, the branch's state or the forge said no, or the forge is missing or did not answer. Or it is written, and a label, a person or the like could not be added: the URL is printed, with the command for what is left.",
  2: "The clone lacks the head or the base.",
};
const SESSION = { 0: "Done.", 1: "A finding blocks it.", 2: "The pack is off, or there is no session." };
const PRIVATE = "The privacy scan blocks the text.";

/** A meaning of 2 is in addition to the one that it has for every command. */
export const EXIT_CODES: Readonly<Record<string, Meanings>> = {
  init: CHANGING,
  migrate: { ...CHANGING, 2: "None of those tools has a config here. Or as for `init`." },
  install: { 0: "Done, or nothing to do.", 2: "Vinaya is not set up, or something is in the way." },
  upgrade: { ...CHANGING, 2: "Vinaya is not set up. Or as for `init`." },
  eject: CHANGING,
  doctor: {
    0: "No error was found. Warnings do not count.",
    1: "It found an error, such as a refused config.",
  },
  "new check": { 0: "Done.", 2: "The name or the file is taken." },
  check: {
    0: `${VERDICT[0]} With \`--only-new\`, the target has all the errors too.`,
    1: VERDICT[1],
    2: "There is no base in CI, or the checks passed and a report could not be written.",
    3: "With `--compare` only: no errors, but a check gave no verdict on the branch.",
  },
  verdict: { ...VERDICT, 2: "The reports do not add up to one whole run." },
  commit: {
    0: "Committed and proved, a dry run that passed, or abandoned.",
    1: "Refused. No commit was tried.",
    3: "Git or a hook failed, and there is no commit.",
    4: "The commit exists and is kept, but differs from the review.",
  },
  "commit summary": {
    0: "Done.",
    1: "An `--owned` path is not clean, or the checkout of `--invoked-from` lacks the commits.",
  },
  "commit grant": DONE,
  "commit revoke": DONE,
  test: {
    0: "The command passed. Any other exit code of its own is passed on, 2 included.",
    124: "It ran past `--timeout`.",
    126: "The program is not executable.",
    127: "The program was not found.",
  },
  "pr create": SENDING,
  "pr edit": SENDING,
  "pr draft": DONE,
  "pr report": { ...SENDING, 1: "A check failed, which the block records. Or as for `pr edit`." },
  "issue create": { 0: SENDING[0], 1: "As for `pr create`." },
  "issue edit": { 0: SENDING[0], 1: "As for `pr create`." },
  "issue brief": { 0: SENDING[0], 1: "As for `pr create`." },
  "session start": { ...SESSION, 2: "The pack is off." },
  "session status": { 0: "Done, also with no session.", 1: "A violation above level 1 is open." },
  "session note": SESSION,
  "session end": SESSION,
  "session review": { ...SESSION, 2: "The pack is off, or there is no session or no such violation." },
  "memory recall": { 0: "Done, also when nothing is found." },
  "memory verify": { 0: "The commit passes.", 4: "Memory is missing." },
  "memory add": { 0: "Done.", 2: "The entry exists.", 3: PRIVATE },
  "memory index": { 0: "The store is valid.", 4: "It is not." },
  "memory pr-body": DONE,
  "memory scan": { 0: "Nothing private was found.", 3: "Something was, or the text could not be scanned." },
  log: { 0: "Done, also when no event matches." },
  "log prune": { 0: "Done.", 2: "Another prune is under way." },
  "log export": {
    0: "Everything was sent, or nothing had to be.",
    1: "It reached the end, and the collector refused or dropped some events.",
    2: "No collector is named, a variable is wrong, or the record of what was sent cannot be used.",
    3: "It stopped early, or another export is under way. Run it again.",
  },
  report: { 0: "Done, whatever the figures are." },
  replay: {
    0: "Nothing would have been refused, or the range is empty. Advisory failures do not count.",
    1: "Some commit would have been refused.",
    2: "Nothing was refused, but a commit could not be judged, a check named with `--check` cannot be replayed, or none can.",
  },
  audit: {
    0: "Done. Findings and forge failures make no audit fail but `direct-push`.",
    1: "`direct-push` has the verdict `direct-push` or `unknown`. This goes before 2, even with a refused config.",
    2: "A check of `commits` gave no verdict.",
  },
  "agent install": CHANGING,
  "agent uninstall": CHANGING,
  "agent hook": {
    0: "The call may go on, or the answer on stdout asks the person.",
    1: "The input is empty or not JSON. The agent goes on.",
    2: "The call is denied.",
  },
  mcp: { 0: "The input has ended." },
  "discipline disable": DONE,
  "discipline enable": DONE,
  "discipline lock": DONE,
  "discipline unlock": DONE,
  "discipline status": { 0: "Done, also with a refused config." },
  "discipline rules": DONE,
  "discipline mark-rebased": { 0: "Done, or nothing to do.", 2: "The commits cannot be rewritten." },
  explain: { 0: "Done.", 2: "The topic is unknown." },
  "cache status": DONE,
  "cache clear": DONE,
  completion: DONE,
};
