#!/bin/sh
# Runs a command while one folder is on a full or read-only disk. Start it inside `unshare -rm`, so that the
# mounts are its own. Usage: small-disk.sh <spare folder> <folder> <pages|files|read-only> <room> <command…>
set -e
trap 'echo "small-disk.sh failed" >&2' EXIT
spare=$1 folder=$2 lack=$3 room=$4 here=$PWD
shift 4

mkdir -p "$spare/real" "$spare/small"
mount --bind "$folder" "$spare/real"
mount -t tmpfs -o size=64m,nr_inodes=20000 small "$spare/small"
# A work tree's git dir stays on the large disk.
copy() { find "$1" -mindepth 1 -maxdepth 1 ! -name .git -exec cp -a -t "$2" {} +; }
copy "$spare/real" "$spare/small"
[ ! -d "$folder/.git" ] || mkdir "$spare/small/.git"
mount --bind "$spare/small" "$folder"
[ ! -d "$folder/.git" ] || mount --bind "$spare/real/.git" "$folder/.git"

# Size 0 would mean no limit, so something is always there.
echo . >"$spare/small/.ballast"
case $lack in
pages) limit=nr_blocks=$(($(stat -f -c '%b - %f' "$spare/small") + room)) ;;
files) limit=nr_inodes=$(($(stat -f -c '%c - %d' "$spare/small") + room)) ;;
read-only) limit=ro ;;
esac
mount --options-mode ignore -o "remount,$limit" "$spare/small"

cd "$here"
status=0
"$@" || status=$?

find "$spare/real" -mindepth 1 -maxdepth 1 ! -name .git -exec rm -rf {} +
copy "$spare/small" "$spare/real"
rm "$spare/real/.ballast"
trap - EXIT
exit $status
