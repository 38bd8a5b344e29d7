# Sorts an agent's call before Node starts. "vinaya agent install" and "vinaya upgrade" rewrite this file.
# It prints "unrelated" only when no guard can have anything to say. For any other call it prints
# "git-write", "other" or "malformed", which decides what happens if Vinaya cannot run.

{ json = json $0 }

END {
  if (!read_call()) print "malformed"
  else if (tolower(field["hook_event_name"]) == "posttooluse") print (may_have_committed() ? "other" : "unrelated")
  else if (!is_shell()) print "other"
  else if (writes_with_git(bare(command))) print "git-write"
  else print (!unsure && is_plain(command) && !wakes(bare(command)) ? "unrelated" : "other")
}

# Once the escaped backslashes and quotes are out of the way, every second piece is a string.
function read_call(    count, piece, i, depth, parent, key, name) {
  if (json !~ /^[ \t\r]*[{]/) unsure = 1
  gsub(/\\\\/, "\001", json)
  gsub(/\\"/, "\002", json)
  count = split(json, piece, "\"")
  for (i = 1; i <= count; i += 2) {
    depth += gsub(/[{]/, "&", piece[i]) - gsub(/[}]/, "&", piece[i])
    if (piece[i + 2] !~ /^[ \t\r]*:/) continue
    key = piece[i + 1]
    if (depth == 1) parent = key
    name = depth == 1 ? key : depth == 2 ? parent "." key : ""
    if (key ~ /\\|^work(ing_)?dir/ || name in field) unsure = 1
    if (name != "") field[name] = piece[i + 2] ~ /^[ \t\r]*:[ \t\r]*$/ ? piece[i + 3] : ""
  }
  return count > 1 && count % 2 == 1 && depth == 0
}

function is_shell(    event) {
  event = tolower(field["hook_event_name"])
  if (event == "beforeshellexecution" || (event == "" && "command" in field)) command = field["command"]
  else if (field["tool_name"] ~ /^(Bash|Shell)$/) command = field["tool_input.command"]
  if (event !~ /^(pretooluse|beforeshellexecution)$/) unsure = 1
  return event != "stop" && command != ""
}

# What a script commits or pushes is noted by the git hooks, and again at the next stop.
function may_have_committed(    text) {
  text = bare(field["tool_input.command"])
  return writes_with_git(text) || text ~ /vinaya/
}

# The command without its quoting, so that g"i"t reads as git.
function bare(text) {
  gsub(/\\u0067/, "g", text)
  gsub(/\\u0069/, "i", text)
  gsub(/\\u0074/, "t", text)
  gsub(/\\u..../, " ", text)
  gsub(/\001\\n/, "", text)
  gsub(/\\[nr]/, ";", text)
  gsub(/\\t/, " ", text)
  gsub(/[\001\002'\\]/, "", text)
  return tolower(text)
}

# Whether its words are what they look like, and it writes no file by redirection.
function is_plain(text) {
  if (length(text) > 8000 || text ~ /\\[^nt\/u]|\\u00[0-7]|`|[$]([^A-Za-z_?]|$)|[{].*(,|[.][.])/) return 0
  if ((text ~ /\001/ && text ~ /\\n/) || (text ~ /[$]/ && text ~ /=/)) return 0
  gsub(/>(&[12]| ?\/dev\/null)( |;|[|]|$)/, " ", text)
  return text !~ />/
}

function writes_with_git(text,    count, word, i) {
  gsub(/[;&|()`]/, " ; ", text)
  count = split(text, word, " ")
  for (i = 1; i <= count; i++) {
    if (word[i] !~ /(^|\/)git([.]exe)?$/) continue
    while (word[++i] ~ /^-/) if (word[i] ~ /^(-c|--(git-dir|work-tree|namespace|config-env))$/) i++
    if (word[i] !~ /^(;|status|log|diff|show|blame|grep|shortlog|describe|rev-parse|rev-list|ls-files|ls-tree|cat-file|merge-base|for-each-ref|help|version)$/ && word[i] != "") return 1
  }
  return 0
}

# Vinaya leaves in the git folder the words that its guards act on, and a copy of each config file behind them.
function wakes(text,    count, word, i, rest, root, list, line, source, held, found) {
  count = split(text, word, /[^a-z0-9-]+/)
  # An option's value can be joined to it, as in env -Sgit.
  for (i = 1; i <= count; i++)
    if (word[i] ~ /^-[a-z]/) for (rest = substr(word[i], 2, 40); rest != ""; rest = substr(rest, 2)) text = text " " rest
  count = split(text, word, /[^a-z0-9]+/)
  for (i = 1; i <= count; i++) said[word[i]] = 1

  root = field["cwd"]
  if (root !~ /^\// || root ~ /[\\\001\002]|\/[.][.](\/|$)/) return 1
  for (i = 0; (list = git_folder(root)) == ""; i++) {
    if (i == 40) return 1
    root = root "/.."
  }
  list = list "/vinaya/agent-filter"
  if ((getline line <list) <= 0 || line != "version 1") return 1
  while ((getline line <list) > 0) {
    if (line ~ /^[|]/) {
      if ((getline held <source) <= 0 || "|" held != line) return 1
      continue
    }
    if (source != "" && (getline held <source) > 0) return 1
    if (source != "") close(source)
    source = line ~ /^file / ? root "/" substr(line, 6) : ""
    if (line == "end") return 0
    if (line !~ /^words /) continue
    found = count = split(substr(line, 7), word, " ")
    for (i = 1; i <= count; i++) if (!(word[i] in said)) found = -1
    if (found == count) return 1
  }
  return 1
}

function git_folder(folder,    line) {
  if ((getline line <(folder "/.git/HEAD")) > 0) return folder "/.git"
  if ((getline line <(folder "/.git")) <= 0) return ""
  sub(/^gitdir: /, "", line)
  return line ~ /^\// ? line : folder "/" line
}
