#!/bin/sh
# vinaya-shim: starts this work tree's hook script. "vinaya install" rewrites this file.
hook=@HOOK@
script=.vinaya/hooks/$hook
earlier=${0%/hooks/*}/hooks.before-vinaya/$hook

input=/dev/null
case $hook in pre-push | post-rewrite)
  input=$(mktemp) || exit
  trap 'rm -f "$input"' EXIT
  trap 'exit 130' HUP INT TERM
  cat >"$input" || exit
  ;;
esac

if [ -f "$earlier" ] && [ -x "$earlier" ]; then
  "$earlier" "$@" <"$input" || exit
fi

export VINAYA_NODE=@NODE@
export VINAYA_COMMAND=@COMMAND@
export VINAYA_HOOK_INPUT="$input"

# What is pushed may have a policy although the branch that is checked out has none.
if [ ! -f "$script" ] && [ "$hook" = pre-push ]; then
  text=
  while read -r _ commit _; do
    text=$(git cat-file blob "$commit:$script" 2>/dev/null) && break
  done <"$input"
  if [ -n "$text" ]; then
    sh -c "$text" "$script" "$@" <"$input"
    exit
  fi
fi

if [ ! -f "$script" ]; then
  case $hook in
  pre-commit | pre-push)
    [ -e .vinaya/managed.json ] || [ -e vinaya.config.yaml ] || [ -e vinaya.config.yml ] ||
      [ -e vinaya.config.json ] || exit 0
    ;;
  *)
    [ -e .vinaya/managed.json ] || exit 0
    grep -qF "\"$script\"" .vinaya/managed.json || [ $? -ne 1 ] || exit 0
    ;;
  esac
  echo "vinaya: $script is missing, so this work tree's policy cannot be checked." >&2
  echo "  Restore the file from git, or write it again with: vinaya init" >&2
  # No flag skips this hook, so a failure would leave no way to commit.
  [ "$hook" != prepare-commit-msg ] || exit 0
  exit 1
fi

IFS= read -r first_line <"$script"
case $first_line in
# No shell runs a script that was saved with CRLF as it stands.
*[[:cntrl:]])
  text=$(tr -d '\r' <"$script") || exit
  set -- sh -c "$text" "$script" "$@"
  ;;
*) if [ -x "$script" ]; then set -- "$script" "$@"; else set -- sh "$script" "$@"; fi ;;
esac
[ "$input" != /dev/null ] || exec "$@"
"$@" <"$input"
