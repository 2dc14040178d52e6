#!/bin/sh
# The tool's replay verify and quiz check, as a script would use them. Usage: replay_tool.sh TOOL
set -eu
tool=$1
tests=$(cd "$(dirname "$0")/.." && pwd)
sample=$tests/unit/replay/samples/version1.replay

# expect STATUS WORDS ARGUMENT...
expect() {
    wanted=$1 words=$2 status=0
    shift 2
    output=$("$tool" "$@" 2>&1) || status=$?
    case $status:$output in
    "$wanted":*"$words"*) ;;
    *)
        echo "$*: status $status, $output" >&2
        exit 1
        ;;
    esac
}

expect 0 '"scores":[770,970],"deaths":[0,0],"winner":"Bot 2"' replay verify "$sample"
head -c 500 "$sample" | expect 1 'cut short' replay verify -
expect 1 'not a Pacbattle replay' replay verify "$0"
expect 2 'name a replay file' replay verify

expect 0 '"answer":"Lyon"' quiz check "$tests/fuzz/seeds/quiz/class.csv"
printf 'question,a,b,c,d,answer\nQ,w,x,y,z,e\n' | expect 1 'line 2' quiz check -
expect 0 'not read: "Question #"' quiz check "$tests/unit/quiz/sheets/question-number.csv"
expect 0 'warning: line 2: &quot;' quiz check "$tests/unit/quiz/sheets/entities.csv"
expect 1 'cannot open' quiz check "$tests/absent.csv"
