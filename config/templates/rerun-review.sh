api="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY"
cure="To start the review gate, add or remove any label."
# A run that is under way cannot be run again, and may have read the comments too early.
for _ in $(seq 60); do
  head=$(gh api "$api/pulls/$PR_NUMBER" --jq .head.sha)
  newest=$(gh api "$api/actions/workflows/$WORKFLOW/runs?event=pull_request_target&head_sha=$head&per_page=100" \
    --jq '[.workflow_runs[] | select(.display_title == env.TITLE)] | max_by(.id) // empty | "\(.id) \(.status)"')
  if [ -z "$newest" ]; then
    echo "::warning::The review gate has not run for this head yet. $cure"
    exit 0
  fi
  if [ "${newest#* }" = completed ]; then
    gh api --method POST "$api/actions/runs/${newest% *}/rerun" --silent && exit 0
    break
  fi
  sleep 10
done
echo "::error::The review gate could not be run again, so its result may be out of date. $cure"
exit 1
