# shellcheck shell=sh
# Finds and installs what deploy/packages.txt lists. Source it from the project's top folder.

has() {
    command -v "$1" >/dev/null 2>&1
}

# Packaged modules belong to the system's Python, which need not be the first on the PATH.
python_has() {
    /usr/bin/python3 -c "import $1" || python3 -c "import $1"
}

alternatives() {
    echo "$1" | tr '|' ' '
}

probe_succeeds() {
    for wanted in $(alternatives "${1#*:}"); do
        case $1 in
        command:*) has "$wanted" ;;
        library:*) pkg-config --exists "$wanted" ;;
        header:*) echo "#include <$wanted>" | cc -E - ;;
        python:*) python_has "$wanted" ;;
        *) false ;;
        esac >/dev/null 2>&1 && return 0
    done
    return 1
}

dpkg_has() {
    for name in $(alternatives "$1"); do
        if dpkg-query -W -f '${Status}\n' "$name" 2>/dev/null | grep -q 'ok installed$'; then
            return 0
        fi
    done
    return 1
}

# apt_name 'a|b' prints the first that apt can install. grep reads to the end, because with -q it
# would break apt-cache's pipe, which counts as a failure under pipefail.
apt_name() {
    for name in $(alternatives "$1"); do
        if LC_ALL=C apt-cache policy "$name" | grep 'Candidate: [0-9]' >/dev/null; then
            echo "$name"
            return 0
        fi
    done
    return 1
}

# is_moot GROUP PROBE NAMES: only dpkg could tell, or macOS lacks it and skips the tests that use it.
is_moot() {
    { [ "$2" = - ] && ! has dpkg-query; } ||
        { [ "$1" != play ] && [ "${3##* }" = - ] && [ "$(uname)" = Darwin ]; }
}

# missing_rows GROUP... prints a line of package names for each thing that is not here.
missing_rows() {
    while read -r group probe debian others; do
        case " $* " in
        *" $group "*)
            is_moot "$group" "$probe" "$others" || probe_succeeds "$probe" || dpkg_has "$debian" ||
                echo "$debian $others"
            ;;
        esac
    done <deploy/packages.txt
}

# column ROWS NUMBER [PREFIX] prints the names that have this prefix, each once, on one line.
column() {
    echo "$1" | awk -v number="$2" -v prefix="${3-}" '
        { name = $number; found = substr(name, 1, index(name, ":")) }
        name != "-" && found == prefix && !seen[name]++ { printf " %s", substr(name, length(found) + 1) }'
}

suggest() {
    [ -z "$3" ] || printf '  %-10s %s%s\n' "$1" "$2" "$3"
}

name_packages() {
    echo "Some packages are missing. Install them, then run this again:"
    suggest Fedora: 'sudo dnf install' "$(column "$1" 2)"
    suggest Arch: 'sudo pacman -S --needed' "$(column "$1" 3)"
    suggest Homebrew: 'brew install' "$(column "$1" 4)"
    suggest Homebrew: 'pip3 install, in a virtual environment:' "$(column "$1" 4 pip:)"
    echo "On macOS, the compiler comes with: xcode-select --install"
}

# With no terminal, sudo must fail at once and not wait for a password.
become_root() {
    sudo=
    [ "$(id -u)" -ne 0 ] || return 0
    has sudo || return 1
    sudo='sudo -n'
    if ! sudo -n true 2>/dev/null; then
        (: </dev/tty) 2>/dev/null || return 1
        sudo=sudo
        sudo -v
    fi
}

apt_get() {
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120 -y "$@" </dev/null
}

apt_names() {
    for choices in $(column "$1" 1); do
        printf ' %s' "$(apt_name "$choices" || echo "${choices##*|}")"
    done
}

# unavailable ROWS prints the packages that apt cannot install, one to a line.
unavailable() {
    for choices in $(column "$1" 1); do
        apt_name "$choices" >/dev/null || echo "  $choices" | sed 's/|/ or /g'
    done
}

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
    output=$("$@" 2>&1) && return 0
    printf '%s\n' "$output" | grep -v '^\[[0-9]*/[0-9]*\] ' | tail -n 60 >&2
    return 1
}

# install_packages GROUP...
install_packages() {
    rows=$(missing_rows "$@")
    [ -n "$rows" ] || return 0
    if ! has apt-get || ! has dpkg-query; then
        name_packages "$rows" >&2
        return 1
    fi
    echo "Some packages are missing. Updating apt's lists..."
    if ! become_root; then
        echo "That takes root, and sudo cannot be used here. As root, run this, then try again:" >&2
        echo "  apt-get update && apt-get install$(apt_names "$rows")" >&2
        return 1
    fi
    # One broken source fails the update, though the packages may well come from another.
    quietly apt_get update || echo "Going on with the lists that apt has." >&2
    lacking=$(unavailable "$rows")
    if [ -n "$lacking" ]; then
        printf '%s\n' "Nothing was installed, because this system's apt cannot supply:" "$lacking" \
            "Debian 12 has every package. Here, install those another way, then run this again." >&2
        return 1
    fi
    names=$(apt_names "$rows")
    echo "Installing${sudo:+ with sudo}:$names"
    # shellcheck disable=SC2086 # one word for each package
    quietly apt_get install --no-install-recommends $names
}
