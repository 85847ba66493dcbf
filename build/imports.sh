#!/bin/sh
# The import contracts of pyproject.toml. import-linter does not know `package-dir`, so it gets a copy of the source
# shaped like the installed package.
set -eu
top=$(cd "$(dirname "$0")/.." && pwd)
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
cp -R "$top/deskproof" "$tree"
cp -R "$top/core" "$top/apps" "$top/guest" "$top/checkers" "$top/fixtures" "$top/tasks" "$tree/deskproof"
cd "$tree"
"$top/.venv/bin/lint-imports" --no-cache "$@" "$top/pyproject.toml"
