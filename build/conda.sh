#!/bin/sh
# build/conda.sh FOLDER SPEC [PLATFORM] installs a package of conda-forge's into FOLDER, by default for this machine.
# What it downloads is kept beside FOLDER. Run it after `make install`.
set -eu
python=$(cd "$(dirname "$0")/.." && pwd)/.venv/bin/python
cache=$(dirname "$1")

"$python" -m pip install --quiet --disable-pip-version-check --upgrade --target "$cache/rattler" py-rattler==0.28.0
PYTHONPATH=$cache/rattler "$python" -P - "$cache" "$@" <<'PYTHON'
import asyncio
import os
import sys

import rattler


async def install(cache, folder, spec, other=None):
    platform = rattler.Platform(other) if other else rattler.Platform.current()
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=f"{cache}/index"),
        platforms=[platform, "noarch"],
        virtual_packages=[] if other else rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, folder, cache_dir=f"{cache}/packages", platform=platform, show_progress=False)


asyncio.run(install(*sys.argv[1:]))
os._exit(0)  # Its threads can crash a Python that is shutting down.
PYTHON
