# Git runs no post-commit for a merge. A fast-forward makes no commit, so for that Node is not started.
(
  case $(git log -g -1 --no-show-signature --format=%gs HEAD -- 2>/dev/null) in
  *": Merge made by "*) [ "${1:-}" != 1 ] || exit 0 ;;
  *) exit 0 ;;
  esac
@PRELUDE@
  VINAYA_HOST=hook "$vinaya_bin" --side-hook post-merge
) || :
