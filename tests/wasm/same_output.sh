#!/bin/sh
# same_output.sh PROGRAM COMMAND... passes if both succeed, and print the same.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$1" >"$work/expected"
shift
"$@" >"$work/found"
diff "$work/expected" "$work/found"
