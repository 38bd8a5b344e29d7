import { stringsOf } from "../../formats/json.js";
import type { PolicyView, Problem } from "../../kit/index.js";

const KEY = "packs.work-session";

export function conflicts({ optionsOf }: PolicyView): Omit<Problem, "code">[] {
  if (!optionsOf("work-session")?.["test.required"] || !optionsOf("commit-template")?.allowSnapshot)
    return [];
  return [
    {
      message:
        "The pack work-session refuses an untested commit with test.required, and the pack commit-template allows one whose tests fail with allowSnapshot.",
      hint: `Set packs.commit-template.allowSnapshot to false. Or, to allow such commits, set ${KEY}.test.required to false.`,
    },
  ];
}

export function warnings(policy: PolicyView): Problem[] {
  return [
    ...(policy.optionsOf("commit-discipline") ? [OVERLAP] : []),
    ...(policy.isOn("test-before-commit") ? aboutTests(policy) : []),
  ];
}

const OVERLAP: Problem = {
  code: "pack-overlap",
  message:
    "The packs work-session and commit-discipline overlap, and every refusal of either stands: --no-verify is an L4 violation, the escapes of commit-discipline lift nothing in work-session, and a Slice: wip commit cannot be pushed, so it keeps the session from ending.",
  hint: "If that is not meant, switch one of the two packs off.",
};

function aboutTests({ optionsOf, has }: PolicyView): Problem[] {
  const { "test.commands": commands, "test.checks": listed } = optionsOf("work-session") ?? {};
  const checks = stringsOf(listed) ?? [];
  if (checks.length === 0 && Array.isArray(commands) && commands.length === 0) {
    return [
      {
        code: "tests-unlisted",
        message: `${KEY} lists no test.commands and no test.checks, so any command counts as a test, even true.`,
        hint: `Set ${KEY}.test.commands, such as to [npm test].`,
      },
    ];
  }
  return checks
    .filter((name) => !has(name))
    .map((name) => ({
      code: "test-check-unknown",
      message: `${KEY}.test.checks names ${name}, which is no check that is on.`,
      hint: "Correct the name, or remove it. List the checks with: vinaya check --all --plan",
    }));
}
