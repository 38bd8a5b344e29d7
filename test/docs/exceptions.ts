// What the rules pass over, and why. `holds` is a part of the block, span or command. An entry that nothing needs fails a test.

/** Commands that are not run, and samples of text that no scene uses. */
export const NOT_RUN = [
  { holds: "npm run demo", why: "test/e2e/package.test.ts runs the demo." },
  { page: "README.md", holds: "npm test", why: "It would start itself." },
  {
    holds: "git+https://<host>",
    why: "The address is the reader's. test/real/git-url.test.ts installs from a git URL.",
  },
  {
    holds: "npm pack",
    why: "It would rebuild dist/ under the other tests. test/e2e/package.test.ts packs a copy.",
  },
  { holds: "./vinaya-0.1.0.tgz", why: "test/e2e/package.test.ts installs the tarball." },
  { holds: "gh run download", why: "It needs GitHub's artifacts. The scene writes the folder." },
  {
    page: "docs/hooks.md",
    holds: "./tools/notify.sh",
    why: "It is a line of a hook script. test/install/hooks.test.ts runs such lines.",
  },
  {
    page: "docs/json.md",
    holds: "{",
    why: "test/surface/json.test.ts holds these shapes against real output.",
  },
  { holds: "policy ──►", why: "It is a diagram." },
  { holds: "@your-org/maintainers", why: "Only the forge reads CODEOWNERS." },
  { holds: "%{local_reference}", why: "Only GitLab reads its squash template." },
  { holds: "Brief hash: <sha256>", why: "It has placeholders. The scene of docs/tasks.md posts a real one." },
  {
    holds: "Judged head: <full commit id>",
    why: "It has a placeholder. The scene of docs/pull-requests.md posts a real one.",
  },
  {
    holds: "VINAYA:BEYOND-SURFACE:START",
    why: "It needs a task's pull request, as in test/checks/core/pull-request/surface-scope.test.ts.",
  },
  {
    holds: "### Tranche intents\n",
    why: "It needs a tranche's Milestone, as in test/e2e/issue-write.test.ts.",
  },
  { holds: "sha256: <64 hex digits>", why: "It has a placeholder." },
];

/** YAML, or what looks like a config key, that is not Vinaya's config. */
export const NO_CONFIG = [
  { holds: "local: .gitlab/vinaya.gitlab-ci.yml", why: "It is GitLab's pipeline." },
  { holds: ".vinaya:\n", why: "It is GitLab's pipeline." },
  { holds: "uses: ", why: "It is a GitHub workflow." },
  { holds: 'extends: ["@commitlint/config-conventional"]', why: "It is commitlint's config." },
  { holds: "extends: vinaya.config.yaml", why: "It stands in a draft beside the config." },
];

const inProject = (page) => ({
  "vinaya.config.yaml": page.block("projects:"),
  "packages/web/vinaya.config.yaml": page.block("# packages/web/"),
  "packages/api/vinaya.config.yaml": "checks: { app/test: { run: npm test } }",
});

/** The other files that a config example speaks of. */
export const BESIDE = [
  {
    holds: "@acme/policy",
    files: () => ({
      "node_modules/@acme/policy/vinaya.config.yaml": "{}",
      "node_modules/@acme/policy/strict.yaml": "{}",
      "policy/security.yaml": "{}",
    }),
  },
  { holds: "packages/web", files: inProject },
];

/** The flags of git, npm, gh and other tools. */
export const FOREIGN_FLAGS = `
  --abort --allow-empty --cleanup --composite --config-env --continue --enforce-all --extends --force
  --force-with-lease --immutable --incremental --install-links --max-diagnostics --max-warnings --maxkb --mirror
  --no-stash --noEmit --quit --relative --save-dev --unsafe --web`
  .trim()
  .split(/\s+/);

/** Names that are not Vinaya's, or that its source puts together from parts. */
export const FOREIGN_NAMES = [
  ...[
    "GIT_ASKPASS",
    "fail_on_changes",
    "github-work",
    "secretlint-disable",
    "npm run publish",
    "checks/bin/",
  ],
  ...["CI_MERGE_REQUEST_DIFF_BASE_SHA", "CI_MERGE_REQUEST_TARGET_BRANCH_SHA"],
  ...["CONJUNCTION", "AI_COAUTHOR", "CONFLICT_MARKERS", "WIP_PUSH"].map(
    (kind) => `GIT_DISCIPLINE_ALLOW_${kind}`,
  ),
  // The doctor's word for "all is well", which has no cure to explain.
  "agent-armed",
];
