# Git runs this for every commit, even with --no-verify, so it never fails and seldom starts Node.
(
  vinaya_state=$(git rev-parse --git-path vinaya) || exit
  rm -f "$vinaya_state/receipt.json" "$vinaya_state/amending"
  if [ "${2:-} ${3:-}" = "commit HEAD" ]; then
    mkdir -p "$vinaya_state" && : >"$vinaya_state/amending"
  fi
  [ -z "${2:-}" ] || exit 0
@PRELUDE@
  VINAYA_HOST=hook "$vinaya_bin" --side-hook prepare-commit-msg "$1"
) || :
