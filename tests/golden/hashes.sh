#!/bin/sh
# The golden hashes; README.md explains them.
#   hashes.sh check COMMAND... compares COMMAND's hashes with hashes.txt
#   hashes.sh record PROGRAM   replaces hashes.txt
#   hashes.sh compilers        builds the program in four ways, and checks each
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
recorded=$root/tests/golden/hashes.txt
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints the matches whose hash has changed while their rules id has not. A match is known by its
# id, maze and settings, and by its place among those that share them.
changed_under_same_id() {
    awk 'FNR == 1 { split("", seen) }
        { game = $2 " " $3 " " $4 " " $5; key = game " " ++seen[game] }
        NR == FNR { hashes[key] = $1; next }
        key in hashes && hashes[key] != $1' "$recorded" "$work/hashes"
}

compare() {
    if ! diff "$recorded" "$work/hashes"; then
        if [ -n "$(changed_under_same_id)" ]; then
            echo "The rules behave differently, but their id is the same." >&2
        fi
        echo "tests/golden/README.md says how to record new hashes." >&2
        exit 1
    fi
}

check() {
    "$@" >"$work/hashes"
    compare
}

record() {
    "$1" >"$work/hashes"
    if [ -f "$recorded" ] && [ -n "$(changed_under_same_id)" ]; then
        changed_under_same_id >&2
        echo "Raise the id of these games in common/match/rules_id.c first." >&2
        exit 1
    fi
    cp "$work/hashes" "$recorded"
}

compile() {
    compiler=$1
    shift
    "$compiler" -std=c11 -D_POSIX_C_SOURCE=200809L -DSOURCE_ROOT="\"$root\"" \
        -I"$root" -I"$root/common" "$@"
}

build_and_run() {
    compile "${1%-*}" "-${1#*-}" -o "$work/$1" \
        common/map/doors.c common/map/dots.c common/map/maze.c common/nav/*.c common/nav/*/*.c \
        common/sim/*.c common/sim/*/*.c common/match/duel.c common/match/match.c \
        common/match/rules_id.c common/match/settings.c common/match/turn.c common/match/turn_state.c \
        tests/support/script.c tests/support/world_script.c tests/golden/hashes.c "$work/support.a" \
        -lutf8proc
    "$work/$1" >"$work/$1.hashes"
}

compilers() {
    for compiler in gcc clang; do
        if ! command -v "$compiler" >/dev/null; then
            echo "$compiler is not installed"
            [ -z "${CI:-}" ] || exit 1
            exit 77
        fi
    done
    # Reading mazes is no part of the rules, so it is built only once.
    cd "$work"
    compile gcc -fPIC -c "$root"/common/base/*.c "$root"/common/map/*.c \
        "$root"/tests/support/small_mazes.c
    ar rcs support.a ./*.o
    cd "$root"
    # Side by side, since this would otherwise be the longest test.
    jobs=
    for build in gcc-O0 gcc-O2 clang-O0 clang-O2; do
        build_and_run "$build" &
        jobs="$jobs $!"
    done
    for job in $jobs; do
        wait "$job"
    done
    for build in gcc-O0 gcc-O2 clang-O0 clang-O2; do
        echo "checking $build"
        mv "$work/$build.hashes" "$work/hashes"
        compare
    done
}

case ${1-} in
check) shift && check "$@" ;;
record) record "$2" ;;
compilers) compilers ;;
*)
    echo "Usage: hashes.sh check COMMAND... | record PROGRAM | compilers" >&2
    exit 2
    ;;
esac
