"""On Windows: sets up, solves and checks the instance on each line of its input, and prints the verdict."""

import json
import sys
import traceback

import msgspec

import deskproof

for line in sys.stdin:
    task, seed, options, run = json.loads(line)
    try:
        deskproof.setup(task, seed, run, options=options)
        deskproof.solve(run)
        answer = msgspec.to_builtins(deskproof.check(run))
    except Exception:  # noqa: BLE001  The next task can still be tried.
        answer = {"error": traceback.format_exc()}
    print(json.dumps(answer), flush=True)
