# Completion for vinaya. In ~/.bashrc: eval "$(vinaya completion bash)"
_vinaya() {
  local kind reply
  COMPREPLY=()
  {
    read -r kind
    while IFS= read -r reply; do COMPREPLY+=("$reply"); done
  } < <(command vinaya __complete bash -- "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null)
  # Bash 3 has no compopt, and offers files whenever nothing else fits.
  [ "$kind" = files ] || compopt +o default 2>/dev/null
  return 0
}
complete -o default -F _vinaya vinaya
