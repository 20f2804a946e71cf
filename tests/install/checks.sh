# Sourced by the scripts beside it. Sets $root and moves to a scratch directory.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

quietly() { "$@" >log 2>&1 || { cat log && return 1; }; }

# The last row of the table, in any layout.
prints_table() {
    local name=$1 && shift
    "$@" >table
    grep -Eq '256 +512 +1024 +2048 +4096 +8192 +16384 +32768 +384$' table || { echo "$name: wrong table" && return 1; }
    echo "$name: right table"
}

build_consumer() {
    local directory=$1 && shift
    quietly cmake -S "$root/tests/install/consumer" -B "$directory" -G Ninja "$@"
    quietly cmake --build "$directory" --parallel "$(nproc)"
}
