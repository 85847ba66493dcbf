#!/bin/sh
# Strict mypy on the source. mypy does not know `package-dir`, so it gets a tree of links shaped like the installed
# package. Editors can use that tree too. Arguments replace `-p deskproof`.
set -eu
top=$(cd "$(dirname "$0")/.." && pwd)
tree=$top/.cache/tree/deskproof
mkdir -p "$tree"
find "$tree" -xtype l -delete
for part in "$top"/deskproof/* "$top"/core "$top"/apps "$top"/guest "$top"/checkers "$top"/fixtures "$top"/tasks; do
    [ -e "$tree/${part##*/}" ] || ln -s "$part" "$tree/"
done
[ $# -gt 0 ] || set -- -p deskproof
cd "$tree/.."
exec "$top/.venv/bin/mypy" --config-file "$top/pyproject.toml" --cache-dir "$top/.cache/mypy" "$@"
