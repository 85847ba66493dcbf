#!/bin/sh
# Makes the virtual environment $1, unless a working one is there, with $PYTHON or else the first Python 3.11+ found.
set -eu
venv=$1
apt=$(dirname "$0")/apt.sh

fits() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

find_python() {
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11 python3.14 python}; do
        if fits "$python"; then return 0; fi
    done
    return 1
}

if fits "$venv/bin/python" && [ -x "$venv/bin/pip" ]; then exit 0; fi

if [ -z "${PYTHON:-}" ] && command -v apt-get >/dev/null; then
    find_python || "$apt" python3
    # Ubuntu 22.04's python3 is 3.10.
    find_python || "$apt" python3.11 || true
fi
if ! find_python; then
    echo "Deskproof needs Python 3.11 or later, and ${PYTHON:-none on the PATH} is ${PYTHON:+not }one." >&2
    echo "Install it, or name it: make PYTHON=/path/to/python3.12" >&2
    exit 1
fi

# Debian ships this part of Python apart.
"$python" -c 'import ensurepip' 2>/dev/null ||
    "$apt" "$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
echo "Making $venv with $("$python" --version)."
"$python" -m venv --clear "$venv"
