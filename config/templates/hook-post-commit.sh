# Git runs no commit-msg for a commit that it replays, so for those Node is started only if a session may push them.
(
  case $(git log -g -1 --no-show-signature --format=%gs HEAD -- 2>/dev/null) in
  rebase* | pull*) exit 0 ;;
  cherry-pick* | revert*) [ -d "$(git rev-parse --git-common-dir)/vinaya/sessions" ] || exit 0 ;;
  esac
@PRELUDE@
  VINAYA_HOST=hook "$vinaya_bin" --side-hook post-commit
) || :
