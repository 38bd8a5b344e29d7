/**
 * The options of each subcommand, as `name`, `name/x` with its letter, or `/x` for a letter alone.
 * `=` marks one that takes a value, and `?` one whose value is optional and must be attached.
 */
const SEQUENCER =
  "quit continue abort skip cleanup= no-commit/n edit/e signoff/s mainline/m= rerere-autoupdate strategy= " +
  "strategy-option/X= gpg-sign/S?";

export const OPTION_TABLES: Readonly<Record<string, string>> = {
  commit:
    "quiet/q verbose/v file/F= author= date= message/m= reedit-message/c= reuse-message/C= fixup= squash= " +
    "reset-author trailer= signoff/s template/t= edit/e cleanup= status gpg-sign/S? all/a include/i interactive " +
    "patch/p only/o no-verify/n dry-run short branch ahead-behind porcelain long null/z amend no-post-rewrite " +
    "untracked-files/u? pathspec-from-file= pathspec-file-nul allow-empty allow-empty-message unified/U= " +
    "inter-hunk-context=",
  push:
    "verbose/v quiet/q repo= all branches mirror delete/d tags dry-run/n porcelain force/f force-with-lease? " +
    "force-if-includes recurse-submodules= thin receive-pack= exec= set-upstream/u progress prune no-verify " +
    "follow-tags signed? atomic push-option/o= ipv4/4 ipv6/6",
  merge:
    "/n stat summary log? squash commit edit/e cleanup= ff ff-only rerere-autoupdate verify-signatures " +
    "strategy/s= strategy-option/X= message/m= file/F= into-name= verbose/v quiet/q abort quit continue " +
    "allow-unrelated-histories progress gpg-sign/S? autostash overwrite-ignore signoff no-verify",
  rebase:
    "onto= keep-base no-verify quiet/q verbose/v no-stat/n signoff committer-date-is-author-date " +
    "reset-author-date ignore-date /C= ignore-whitespace whitespace= force-rebase/f no-ff continue skip abort " +
    "quit edit-todo show-current-patch apply merge/m interactive/i rerere-autoupdate empty= keep-empty/k " +
    "autosquash update-refs gpg-sign/S? autostash exec/x= allow-empty-message rebase-merges/r? fork-point " +
    "strategy/s= strategy-option/X= root reschedule-failed-exec reapply-cherry-picks",
  am:
    "interactive/i no-verify/n binary/b 3way/3 quiet/q signoff/s utf8/u keep/k keep-non-patch message-id/m " +
    "keep-cr scissors/c quoted-cr= whitespace= ignore-space-change ignore-whitespace directory= exclude= " +
    "include= /C= /p= patch-format= reject resolvemsg= continue resolved/r skip abort quit retry " +
    "show-current-patch? allow-empty committer-date-is-author-date ignore-date rerere-autoupdate gpg-sign/S? empty=",
  "cherry-pick": `${SEQUENCER} /x ff allow-empty allow-empty-message keep-redundant-commits empty=`,
  revert: `${SEQUENCER} reference`,
  reset:
    "quiet/q no-refresh mixed soft hard merge keep recurse-submodules? patch/p intent-to-add/N " +
    "pathspec-from-file= pathspec-file-nul",
  config:
    "global system local worktree file/f= blob= get get-all get-regexp get-urlmatch replace-all add unset " +
    "unset-all rename-section remove-section list/l fixed-value edit/e get-color get-colorbool type/t= bool int " +
    "bool-or-int bool-or-str path expiry-date null/z name-only includes show-origin show-scope default= " +
    "comment= all regexp value= url= append",
  add:
    "dry-run/n verbose/v interactive/i patch/p edit/e force/f update/u renormalize intent-to-add/N all/A " +
    "ignore-removal refresh ignore-errors ignore-missing sparse chmod= pathspec-from-file= pathspec-file-nul",
  rm: "dry-run/n quiet/q cached force/f /r ignore-unmatch sparse pathspec-from-file= pathspec-file-nul",
  mv: "verbose/v dry-run/n force/f /k sparse",
};
