# Git runs no commit-msg for a commit that it replays, so for those Node is not started.
(
  case $(git log -g -1 --no-show-signature --format=%gs HEAD -- 2>/dev/null) in
  rebase* | pull* | cherry-pick* | revert*) exit 0 ;;
  esac
@PRELUDE@
  VINAYA_HOST=hook "$vinaya_bin" --side-hook post-commit
) || :
