import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { switchFor, unlessAllowed, worded } from "./escapes.js";
import { isStored, isWip, readMessages } from "./reading.js";

const CURE =
  "Finish the work and give the commit its real Slice, or squash it into the commit that finishes it.";

export const wipPush: BuiltinCheck = defineCheck({
  name: "wip-push",
  summary: "Refuses to push a commit whose Slice is `wip`.",
  why: "Unfinished work may be committed without proof, as long as it stays on the machine.",
  details: `Such a commit is spared \`commit-body\` at the push, so that it gets this one finding.

\`${switchFor("wip-push")}=1\`, or the shell comment \`# allow-wip-push\` in an agent's command, lets one push through. CI still refuses the commit.`,
  codes: { "wip-push": { meaning: "A commit has the trailer `Slice: wip`.", cure: CURE } },
  env: [switchFor("wip-push")],
  validates: "message",
  stages: ["pre-push", "ci"],
  async run(context) {
    const finding: Finding<"wip-push"> = {
      code: "wip-push",
      message: "The commit is marked as unfinished.",
      hint: CURE,
    };
    return (await readMessages(context))
      .filter((reading) => isStored(reading) && isWip(reading))
      .map((reading) => worded(reading, unlessAllowed(context, "wip-push", finding)));
  },
});
