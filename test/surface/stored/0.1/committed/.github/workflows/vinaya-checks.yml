# >>> vinaya >>> "vinaya upgrade" rewrites this block. Put your own lines outside it.
# Actions are named by their major tag, so they get fixes without a new Vinaya (unpinned-uses).
# To pin them to commits, delete the two marker lines, which makes this file yours.
name: Vinaya

on:
  pull_request:
    types: [opened, reopened, edited]
  merge_group:

permissions:
  contents: read
  pull-requests: read
  issues: read

concurrency:
  group: vinaya-checks-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    name: vinaya check --all --diff-only
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6 # zizmor: ignore[unpinned-uses]
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6 # zizmor: ignore[unpinned-uses]
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install Vinaya and the checks' tools
        run: |
          npm install
      - name: Put the project's tools on PATH
        run: echo "$GITHUB_WORKSPACE/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Remember what has passed
        uses: actions/cache@v5 # zizmor: ignore[unpinned-uses]
        with:
          path: .git/vinaya/cache
          key: vinaya-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: vinaya-
      - name: Run the checks
        run: vinaya check --all --diff-only
        env:
          GH_TOKEN: ${{ github.token }}
          PR_NUMBER: ${{ github.event.pull_request.number }}
          BRANCH: ${{ github.head_ref || github.event.merge_group.head_ref }}
          BASE_SHA: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
      - name: Keep the events
        if: always()
        uses: actions/upload-artifact@v6 # zizmor: ignore[unpinned-uses]
        with:
          name: vinaya-events-${{ github.run_attempt }}
          path: ${{ github.workspace }}/.git/vinaya/events/*.ndjson
          include-hidden-files: true
          if-no-files-found: ignore
# <<< vinaya <<<
