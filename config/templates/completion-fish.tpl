# Completion for vinaya. In ~/.config/fish/config.fish: vinaya completion fish | source
function __vinaya_complete
    set -l before (commandline -opc)
    set -e before[1]
    set -l current (commandline -ct)
    set -l answer (command vinaya __complete fish -- $before "$current" 2>/dev/null)
    if test "$answer[1]" = files
        set -l flag (string match -r -- '^--[^=]+=' "$current")
        set -l path (string replace -r -- '^--[^=]+=' '' "$current")
        printf '%s\n' "$flag"(__fish_complete_path "$path")
    else if set -q answer[2]
        printf '%s\n' $answer[2..-1]
    end
end
complete -c vinaya -f -a '(__vinaya_complete)'
