# VINAYA_NODE and VINAYA_COMMAND come from the shim, for a git client that has a bare PATH.
if ! command -v node >/dev/null 2>&1; then
  if [ ! -x "${VINAYA_NODE:-}" ]; then
    echo "vinaya: Node was not found, so the @HOOK@ checks cannot run." >&2
    echo "  Install Node 20.17 or later. Then, in a terminal that has it on PATH, run: vinaya install" >&2
    exit 1
  fi
  PATH=${VINAYA_NODE%/*}:$PATH
fi
if [ -x node_modules/.bin/vinaya ]; then
  vinaya_bin=node_modules/.bin/vinaya
elif command -v vinaya >/dev/null 2>&1; then
  vinaya_bin=vinaya
elif [ -x "${VINAYA_COMMAND:-}" ]; then
  vinaya_bin=$VINAYA_COMMAND
else
  echo "vinaya: Vinaya was not found, so the @HOOK@ checks cannot run." >&2
  echo "  Install this project's dependencies. If Vinaya is not among them, install it from" >&2
  echo "  its git URL or tarball: npm install --global --install-links <git URL or tarball>" >&2
  exit 1
fi
