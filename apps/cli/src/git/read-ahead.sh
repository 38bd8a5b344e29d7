#!/bin/sh
# Runs the command that it is given, and lets git answer a commit's usual questions while Node starts.
# The command gets on standard input, for each answer: the question, NUL, the answer, NUL NUL LF.
# It takes only whole answers to its own questions, and asks git for the rest.

# On Windows a process costs more than this saves.
[ -f "${GIT_INDEX_FILE:-}" ] && [ -z "${SYSTEMROOT:-}" ] || exec "$@"

ask() { printf '%s\0' "$*" && git "$@" && printf '\0\0\n'; }
tell() { printf '%s\0%s\n\0\0\n' "$1" "$2"; }

answers() {
  ask rev-parse --path-format=absolute --show-toplevel --git-dir --git-common-dir --git-path index \
    --is-shallow-repository --show-object-format || return
  ask config --list -z || return
  ask for-each-ref '--format=%(refname) %(objectname) %(symref) %(HEAD)' refs/heads refs/remotes || return

  # Git locks and rewrites the index that it makes a tree from, so it gets a copy.
  copy=$(mktemp) || return
  tree=$(cp "$GIT_INDEX_FILE" "$copy" && GIT_INDEX_FILE=$copy git write-tree)
  rm -f "$copy" "$copy.lock"
  [ -n "$tree" ] || return
  tell write-tree "$tree"

  # shellcheck disable=SC2046 # The words are object ids.
  set -- $(git rev-parse --revs-only HEAD 'HEAD^{tree}' refs/remotes/origin/HEAD)
  [ $# -ge 2 ] || return
  head=$1 head_tree=$2 base=$1 base_tree=$2
  tell HEAD "$head"
  if [ "${3:-$head}" != "$head" ]; then
    base=$(git merge-base "$3" "$head") && base_tree=$(git rev-parse "$base^{tree}") || return
    tell "merge-base $3 $head" "$base"
    set -- "$base_tree" "$tree" "$base_tree" "$head_tree"
  else
    set --
  fi
  printf '%s %s\n' "$head_tree" "$tree" "$@" |
    GIT_INDEX_FILE=$copy ask diff-tree --stdin -r -z --raw --no-abbrev --ignore-submodules=none -M -l200 || return
  # Objects may hold any bytes, so they come last.
  printf '%s\n' "$head" "$base" "$tree" "$tree:vinaya.config.yaml" | ask cat-file --batch
}

# The open index lets the command see that the file was not replaced in the meantime.
exec 3<"$GIT_INDEX_FILE"
(
  trap 'rm -f "$copy"; exit' HUP INT TERM
  answers </dev/null 2>/dev/null
) | VINAYA_READ_AHEAD=1 "$@"
