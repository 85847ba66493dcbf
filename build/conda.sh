#!/bin/sh
# build/conda.sh FOLDER SPEC [PLATFORM] installs a package of conda-forge's into FOLDER/python, by default for this
# machine. Run it after `make install`.
set -eu
python=$(cd "$(dirname "$0")/.." && pwd)/.venv/bin/python

"$python" -m pip install --quiet --disable-pip-version-check --upgrade --target "$1/rattler" py-rattler==0.28.0
PYTHONPATH=$1/rattler "$python" -P - "$@" <<'PYTHON'
import asyncio
import sys

import rattler


async def install(cache, spec, other=None):
    platform = rattler.Platform(other) if other else rattler.Platform.current()
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=f"{cache}/index"),
        platforms=[platform, "noarch"],
        virtual_packages=[] if other else rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, f"{cache}/python", f"{cache}/packages", platform=platform, show_progress=False)


asyncio.run(install(*sys.argv[1:]))
PYTHON
