#!/bin/sh
# The tool's maze and path commands, as a script would call them. Usage: maze_tool.sh TOOL
set -u
tool=$1
failures=0

# expect STATUS TEXT INPUT ARGUMENT...: the output and errors together must hold TEXT.
expect() {
    status=$1 text=$2 input=$3
    shift 3
    output=$(printf '%b' "$input" | "$tool" "$@" 2>&1)
    actual=$?
    case "$actual:$output" in
    "$status":*"$text"*) ;;
    *)
        echo "$*: wanted status $status and '$text', got $actual and '$output'" >&2
        failures=$((failures + 1))
        ;;
    esac
}

header='from_x,from_y,to_x,to_y\n'
expect 0 'maze generate' '' --help
expect 0 'pacbattle-tool 0' '' --version
expect 0 'from_x' '' path --help
expect 2 'unknown command "maze draw"' '' maze draw
expect 2 'name a maze file' '' maze check
expect 0 '"width":28,"height":31,"dots":240,"pellets":4' '' maze check classic
expect 0 '"dots":1,' '#P.#.#' maze check -
expect 1 'standard input: line 2, column 2:' '###\n#?#\n' maze check -
expect 1 'cannot open absent.lay' '' maze convert absent.lay
expect 0 '"width":33,"height":20,' "$("$tool" maze generate --seed 5 --size 33x20)" maze check -
expect 0 "$("$tool" maze convert tower)" "$("$tool" maze convert tower)" maze convert -
expect 2 'from 13x11 to' '' maze generate --seed 1 --size 5x5
expect 2 '--size takes' '' maze generate --seed 1 --size big
expect 0 "$(printf '21\nnone\n0')" "${header}1,1,12,11\n1,1,0,0\n1,1,1,1" path classic
expect 0 '21' "${header}1,1,12,11" path classic --algo dijkstra --moves 8
for algo in fast hpa field; do
    expect 0 "$(printf '21\nnone\n0')" "${header}1,1,12,11\n1,1,0,0\n1,1,1,1" path classic --algo "$algo"
done
expect 0 '2.414214' "${header}11,13,13,14" path classic --moves 8
expect 1 'line 3: to_x must be a whole number from 0 to 27' "${header}1,1,1,1\n1,1,28,1" path classic
expect 0 "$(printf '11\nnone\n0')" "${header}1,1,12,1\n1,1,0,0\n1,1,1,1" path classic --algo navmesh
trip='0\tmy maps/classic.map\t28\t31\t11\t13\t13\t14\t2.41421'
expect 0 '2.414214' "version 1\r\n$trip\r\n" path classic
expect 0 '3' "version 1.0\n$trip" path classic - --moves 4
expect 1 'line 2: this trip is for maps/classic.map, of 28 x 31' "version 1\n$trip" path pocket
expect 1 'line 3: expected a bucket' "version 1\n$trip\n0 a 28 31 1 1 2" path classic
expect 1 'line 2: the start or the goal is outside' 'version 1\n0 a 28 31 1 1 28 1 0' path classic
numbers='[[1,1,1,1],[1,2,3,1],[1,2,2,1],[1,1,1,1]]'
expect 1 "'2' (3), '3' (1) are, as in --legend '1=wall,2=dot,3=pellet'" "$numbers" maze check -
expect 0 '"dots":3,"pellets":1' "$numbers" maze check - --legend 1=wall,2=dot,3=pellet
expect 0 '"matches":1' "$numbers" simulate --matches 1 --players easy,easy --maze - --legend 1=wall,other=dot
expect 0 '"playable":false' '###\n#.#\n###' maze check -
expect 1 'no room to play' '###\n#.#\n###' simulate --matches 1 --players easy,easy --maze -
expect 2 '--algo takes' '' path classic --algo guess

if [ -c /dev/full ] && "$tool" maze convert classic >/dev/full 2>&1; then
    echo 'a failed write went unnoticed' >&2
    failures=$((failures + 1))
fi
[ "$failures" -eq 0 ]
