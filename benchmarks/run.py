"""Runs the benchmarks named, or all of them, and exits 1 if a target is missed. `make bench` calls it."""

import os
import subprocess
import sys
from pkgutil import resolve_name

from deskproof.core.catalog import programs

BENCHMARKS = {
    "check": "grading:one_check",
    "setup": "seeding:ratios",
    "launch": "launch:launches",
    "scale": "scale:ratios",
    **{program: f"{program}:ratios" for program in programs()},
    "bundle": "launch:frozen_launches",
    "trial": "launch:trials",
    "lateness": "lateness:ratios",
    "arcade": "arcade:ratios",
    "grading": "grading:at_scale",
    "gym": "gym:ratios",
    "days": "days:ratios",
    "model": "model:ratios",
}

if __name__ == "__main__":
    # Last on the path, so that the checkout's folders hide no installed package.
    sys.path.append(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    missed = False
    if len(names := sys.argv[1:] or list(BENCHMARKS)) > 1:
        # Each in a process of its own: `gym` stops Qt's clock, which hangs once another has started Qt's threads.
        missed = sum(subprocess.call([sys.executable, "-P", __file__, name]) != 0 for name in names) > 0
    else:
        for ratio in resolve_name(f"benchmarks.{BENCHMARKS[names[0]]}")():
            print(ratio, flush=True)
            missed = missed or not ratio.met
    sys.exit(missed)
