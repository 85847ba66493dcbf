#!/bin/sh
# Installs this checkout into OSWorld's VM, or another Debian or Ubuntu system, as root: osworld-vm.sh [PLACE]
# That VM has Python 3.10, so uv fetches a later one where it finds none. It also has Chrome already.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
place=${1:-/opt/deskproof}

# shellcheck disable=SC2046
"$top/build/apt.sh" python3-pip $(grep -h '^[a-z]' "$top/build/packages.txt" "$top"/build/programs/*.txt | grep -vx chromium)

uv=$(mktemp -d)
trap 'rm -rf "$uv"' EXIT
python3 -m pip install --quiet --disable-pip-version-check --target "$uv" uv==0.14.0
# Not into root's home, which the desktop's user cannot read.
export UV_PYTHON_INSTALL_DIR="$place-python" UV_NO_CACHE=1
"$uv/bin/uv" venv --quiet --clear --python 3.11 "$place"
"$uv/bin/uv" pip install --quiet --compile-bytecode --python "$place" --constraint "$top/build/constraints.txt" "$top"
"$place/bin/deskproof" doctor
