@SCHEMA@# This repository's policy. The core checks run without being named here.
# See what would run with: vinaya check --plan

# The logins whose waiver labels and comments count.
# principals: [your-login]

# The branches that change only by pull request. Unless set, that is the default branch.
@PROTECTED@

# For a team that commits straight to the default branch, with main-branch-refusal off.
# audits: { directPush: false }

# Refuse secrets, large files, conflict markers, and broken JSON, YAML, symlinks and lockfiles.
# packs: { hygiene: true }

# After a change under ci, run: vinaya upgrade
ci:
  runOnPush: true
  # Shell text that installs Vinaya and your checks' tools in the CI job.
  # It is worked out for you when package.json depends on Vinaya.
  # setup: npm install --global --install-links <git URL or tarball of Vinaya>

@SCRATCH@checks:
@TOOLS@  # Any command is a check. Name it owner/name:
  # team/lint:
  #   run: eslint {files}
  #   include: "*.{js,ts}"
  # team/test:
  #   run: npm test
  #   stages: [pre-push, ci]
  #
  # Make a core check only warn, or switch it off:
  # doc-coverage: { advisory: true }
  # ci-shard-coverage: false
