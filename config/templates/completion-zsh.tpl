#compdef vinaya
# Completion for vinaya. In ~/.zshrc, after compinit: eval "$(vinaya completion zsh)"
_vinaya() {
  local -a answer
  answer=("${(@f)$(command vinaya __complete zsh -- "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
  if [[ $answer[1] == files ]]; then
    compset -P 1 '--*='
    _files
  else
    compadd -- "${(@)answer[2,-1]}"
  fi
}
# Saved as _vinaya on fpath, this file is itself run for the first completion.
if [[ $funcstack[1] == _vinaya ]]; then _vinaya "$@"; else compdef _vinaya vinaya; fi
