# The shim keeps a copy of git's list of refs, in case a line above has read standard input.
vinaya_refs=$(cat ${VINAYA_HOOK_INPUT:+"$VINAYA_HOOK_INPUT"}) || exit
unset VINAYA_HOOK_INPUT VINAYA_PUSH_REFS VINAYA_PUSH_REFS_FILE
(
  # Windows takes no variable much longer than this.
  if [ "${#vinaya_refs}" -le 30000 ]; then
    export VINAYA_PUSH_REFS="$vinaya_refs"
  else
    VINAYA_PUSH_REFS_FILE=$(mktemp) || exit
    export VINAYA_PUSH_REFS_FILE
    trap 'rm -f "$VINAYA_PUSH_REFS_FILE"' EXIT
    trap 'exit 130' HUP INT TERM
    printf '%s\n' "$vinaya_refs" >"$VINAYA_PUSH_REFS_FILE" || exit
  fi
  VINAYA_HOST=hook "$vinaya_bin" check --all --local -- "$@"
) || exit
# The lines below get the same input.
[ -z "$vinaya_refs" ] || exec <<VINAYA_REFS
$vinaya_refs
VINAYA_REFS
