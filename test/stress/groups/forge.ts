import { startGitHub } from "../../support/github/index.js";
import { startGitLab } from "../../support/gitlab/index.js";
import { tempRepo } from "../../support/repo.js";
import { combination } from "../dice.js";
import { crashes, strayFiles, tornEvents } from "../invariants.js";
import { breach, type Group } from "../play.js";
import { run } from "../processes.js";
import { must } from "../shop.js";

const BODY = "Raises the rate.\n\nPremise:\n- tax.js contains: rate = 21\n";
/** Only the forge knows that #58 is a task, which no other branch than its own may close. */
const BAD_BODY = `${BODY}\nCloses #58\n`;
const TASK = "## Objectives\nO1. A failed job is tried again.\n\n## Surface\nin: libs\nout: none\n";
const TITLE = "Fix(tax): raise the rate";

const titled = (list) => list.filter(({ title }) => title === TITLE).length;

/** `made` counts what the command is to make or change. One that is `refused` must never pass or write. */
const ACTIONS = [
  { line: ["check", "closes-n"], pull: BAD_BODY, env: { PR_NUMBER: "59" }, refused: "task-closed-elsewhere" },
  {
    line: ["pr", "create", "--title", TITLE, "--body", BODY, "--label", "tax"],
    made: (forge) => titled(forge.pullRequests),
  },
  {
    line: ["issue", "create", "--title", TITLE, "--body", "The law changed.", "--assignee", "marta"],
    made: (forge) => titled(forge.issues),
    // A forge takes the same Issue twice, so the user must be told to look before trying again.
    mustWarn: true,
  },
  {
    line: ["issue", "create", "--title", "[q3] 2 - Again", "--label", "vinaya/tranche:q3", "--body", TASK],
    refused: "is already Issue #58",
  },
  { line: ["pr", "edit", "59", "--title", TITLE], pull: BODY, made: (forge) => titled(forge.pullRequests) },
  { line: ["issue", "edit", "7", "--title", TITLE], made: (forge) => titled(forge.issues) },
  { line: ["check", "review-gate"], pull: BODY, env: { PR_NUMBER: "59" }, refused: "review-" },
];

const FAULTS = Object.entries({
  "drops the reply": (forge, when) => forge.dropReply(when),
  "limits the rate for an hour": (forge, when) =>
    forge.fail({ ...when, status: 429, headers: { "retry-after": "3600" } }),
  "acts, then answers 502": (forge, when) => forge.failAfter(when),
  "limits the rate for a second": (forge, when) =>
    forge.fail({ ...when, status: 429, headers: { "retry-after": "1" } }),
  hangs: (forge, when) => forge.hang(when),
  "acts, then hangs": (forge, when) => forge.hangAfter(when),
});

export const forge: Group = {
  name: "forge",
  count: ACTIONS.length * FAULTS.length * 2,
  // Most of the time goes on waiting for a forge that hangs.
  lanes: 8,
  async open() {
    const repo = await tempRepo({ files: { "tax.js": "rate = 19\n", "libs/retry.js": "" } });
    await repo.commit({ "tax.js": "rate = 21\n" }, "Raise the rate");
    await must(repo, "git push -qu origin feature; echo draft >>tax.js; echo new >new.txt");
    const holdings = () =>
      must(repo, "git rev-parse HEAD; git status --porcelain; git ls-files -s; cat tax.js new.txt");
    const held = await holdings();

    return async (dice, number) => {
      const [action, [fault, inflict], startForge] = combination(number, ACTIONS, FAULTS, [
        startGitHub,
        startGitLab,
      ]);
      async function freshForge() {
        const server = await startForge({ origin: repo.path("../origin.git") });
        server.addIssue({ number: 7, body: "The rate is old." });
        server.addIssue({ number: 58, title: "[q3] 2 - Retry", labels: ["vinaya/tranche:q3"] });
        server.labels.push({ name: "tax" });
        if (action.pull) server.addPullRequest({ number: 59, title: "Fix(tax): a rate", body: action.pull });
        return server;
      }
      const act = (server) => run(repo, ["vinaya", ...action.line], { ...server.env, ...action.env });
      const isRight = (server, { exitCode, all }) =>
        action.refused ? exitCode !== 0 && all.includes(action.refused) : action.made(server) === 1;

      // An undisturbed run shows which requests there are to strike. Writes are struck most.
      const calm = await freshForge();
      const usual = await act(calm);
      if (!isRight(calm, usual)) throw new Error(`${action.line.join(" ")}\n${usual.all}`);
      const targets = calm.writes.length > 0 && !dice.oneIn(3) ? calm.writes : calm.requests;
      const on = dice.pick([...new Set(targets.map(({ operation }) => operation))].sort());
      const [times, spreads] = [dice.pick([1, undefined]), dice.oneIn(3)];
      const server = await freshForge();
      inflict(server, { on, times });
      // Or the whole forge stays that way from then on, so that nothing can be looked up either.
      if (spreads) server.afterFirst(on, () => inflict(server, {}));
      const ended = await act(server);

      const breaches = [...ended.strays, ...crashes(ended)];
      const made = action.made?.(server) ?? 0;
      if (
        action.refused ? ended.exitCode === 0 || server.writes.length > 0 : ended.exitCode === 0 && made === 0
      )
        breaches.push(...breach("wrong pass", `exit ${ended.exitCode}, ${server.writes.length} writes`));
      // A user tries again unless the output names what was made, or says to look first.
      const told = ended.exitCode === 0 || /may still have gone through|\/issues\/\d+/.test(ended.all);
      server.heal();
      if (!(action.mustWarn && made > 0 && told)) {
        const next = await act(server);
        breaches.push(...next.strays, ...crashes(next));
        const ends = action.refused || next.exitCode === 0 || (made > 0 && next.all.includes("already has"));
        if (!ends || !isRight(server, next)) breaches.push(...breach("bad next run", next.all));
      }
      if (action.made?.(server) > 1) breaches.push(...breach("made twice", action.line.join(" ")));
      if ((await holdings()) !== held) breaches.push(...breach("lost byte", "the clone has changed"));
      return {
        what: `vinaya ${action.line.slice(0, 2).join(" ")}, while ${server.constructor.name} ${fault} at ${on}\n${ended.all}`,
        breaches: [...breaches, ...tornEvents(repo), ...strayFiles(repo)],
        seen: [
          server.requests.some(({ operation }) => operation === on) && "met the fault",
          ended.exitCode === usual.exitCode && isRight(server, ended) ? "ended as usual" : "gave up",
        ],
      };
    };
  },
};
