#!/usr/bin/env bash
# Runs the example on a small file system that keeps filling up. Each run must end in one line that
# says so, and the last must give the same bytes as an undisturbed run.
#
# It needs root. The file system is in memory, in a mount namespace that ends with the script.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    exec unshare --mount bash "$0" --inside "$@"
fi

regulonscope=$(realpath -s "$2")
folder=$(mktemp -d)
cd "$folder"
echo "Working in $folder"

"$regulonscope" init >/dev/null
"$regulonscope" run --directory undisturbed &>/dev/null
needed=$(du -sk undisturbed | cut -f1)
mkdir small
mount -t tmpfs -o size=4k tmpfs small

# From too little for Snakemake's own files, by way of every stage, to enough.
for size in 4 16 40 $((needed * 20 / 100)) $((needed * 50 / 100)) $((needed * 70 / 100)) \
    $((needed * 80 / 100)) $((needed * 90 / 100)) $((needed * 95 / 100)); do
    mount -o "remount,size=${size}k" small
    if "$regulonscope" run --directory small &>screen; then
        echo "The run fitted into $size kB." >&2
        exit 1
    fi
    echo "$size kB: $(tail -1 screen)"
    tail -1 screen | grep -q '^error: .*No space left on device'
    if grep Traceback screen; then exit 1; fi
done

mount -o "remount,size=$((needed * 2))k" small
"$regulonscope" run --directory small &>screen || { tail screen && exit 1; }
diff -r undisturbed/results small/results
echo "The same bytes as an undisturbed run."
umount small
rm -r "$folder"
