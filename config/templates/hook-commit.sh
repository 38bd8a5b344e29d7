# This wrapper only saves time: it lets git work while Node starts.
vinaya_wrapper=${VINAYA_COMMAND:+${VINAYA_COMMAND%/*}/read-ahead.sh}
[ -x "$vinaya_wrapper" ] || vinaya_wrapper='command'
VINAYA_HOST=hook "$vinaya_wrapper" "$vinaya_bin" check --all --diff-only --local --skip-full --fix || exit
