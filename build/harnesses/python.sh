#!/bin/sh
# Prints the path of a Python 3.12 or 3.13, which the harnesses need and Debian 12 lacks. If the machine has none, it
# installs conda-forge's into .cache/harnesses. Run it after `make install`.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
cache=$top/.cache/harnesses

for python in python3.12 python3.13 "${PYENV_ROOT:-$HOME/.pyenv}"/versions/3.1[23].*/bin/python "$cache/python/bin/python"; do
    if "$python" -c 'import ensurepip, sys; print(sys.executable)' 2>/dev/null; then exit 0; fi
done

echo "There is no Python 3.12 or 3.13 here. Installing conda-forge's into $cache/python." >&2
"$top/build/conda.sh" "$cache/python" "python 3.12.*" >&2
echo "$cache/python/bin/python"
