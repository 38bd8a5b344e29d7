// The commits that the stored samples speak of. With a fixed date, making them again gives the same ids.
const DATE = "2026-12-26T09:00:00Z";

export const DATED = { GIT_AUTHOR_DATE: DATE, GIT_COMMITTER_DATE: DATE };

export const START = `git add -A; git commit -qm Start
git init -q --bare ../origin.git; git remote add origin "\${PWD%/*}/origin.git"
git push -qu origin main; git remote set-head origin main; git switch -qc cart`;

export const COUNT = "echo 'export const count = (items) => items.length;' >cart.js; git add cart.js";

export const COMMIT_COUNT = `git commit -qm 'Count the items in the cart' -m 'The badge showed a dot,
and shoppers opened the cart to learn the number.' -m 'Slice: config-only
Decision: count lines, not pieces'`;

export const COMMIT_PAST_HOOKS = "echo 5 >limit.js; git add limit.js; git commit -qnm 'Limit the cart'";

export const RAISE = "echo 9 >limit.js; git add limit.js";
