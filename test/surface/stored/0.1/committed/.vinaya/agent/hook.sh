#!/bin/sh
# Puts a coding agent's call to Vinaya. "vinaya agent install" and "vinaya upgrade" rewrite this file.
agent=${1:-claude}
case $0 in
*/.vinaya/agent/hook.sh) CDPATH='' cd -- "${0%.vinaya/agent/hook.sh}" || exit 1 ;;
.vinaya/agent/hook.sh) ;;
*) CDPATH='' cd -- "$(dirname -- "$0")/../.." || exit 1 ;;
esac

# The shell does not need all of a call that is too large, since Vinaya refuses it by its start.
call=$(head -c 16778240)

pass() {
  case $agent in cursor) echo '{}' ;; esac
  exit 0
}

kind=$(printf '%s\n' "$call" | LC_ALL=C awk -f .vinaya/agent/filter.awk 2>/dev/null)
[ "$kind" != unrelated ] || pass

if ! command -v node >/dev/null 2>&1 || ! { [ -x node_modules/.bin/vinaya ] || command -v vinaya >/dev/null 2>&1; }; then
  # The git hooks' shim knows where both were when it was written.
  shim=$(git rev-parse --git-common-dir 2>/dev/null)/hooks/pre-commit
  eval "$(grep -E '^export VINAYA_(NODE|COMMAND)=' "$shim" 2>/dev/null)"
fi

judge() {
  # VINAYA_NODE and VINAYA_COMMAND come from the shim, for a git client that has a bare PATH.
  if ! command -v node >/dev/null 2>&1; then
    if [ ! -x "${VINAYA_NODE:-}" ]; then
      echo "vinaya: Node was not found, so the agent checks cannot run." >&2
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
    echo "vinaya: Vinaya was not found, so the agent checks cannot run." >&2
    echo "  Install this project's dependencies. If Vinaya is not among them, install it from" >&2
    echo "  its git URL or tarball: npm install --global --install-links <git URL or tarball>" >&2
    exit 1
  fi
  VINAYA_AGENT_SCRIPT=1 exec "$vinaya_bin" agent hook --agent "$agent"
}
reply=$(printf '%s\n' "$call" | judge)
status=$?
case $status in 0 | 3)
  [ -z "$reply" ] || printf '%s\n' "$reply"
  [ $status -eq 0 ] || exit 2
  exit 0
  ;;
esac

# Vinaya gave no verdict, and the agent would go ahead. All but a git write may, so that it can make repairs.
case $kind in
malformed) exit 1 ;;
other) pass ;;
git-write) ;;
*) case $call in *'"PostToolUse"'*) pass ;; *'"command"'*'git '*) ;; *) pass ;; esac ;;
esac
echo "vinaya: This git command is denied, because Vinaya could not judge it (exit $status)." >&2
echo "  Cure what is reported above, and run it again. Other commands and edits still work." >&2
exit 2
