"""The recorder as a child of `deskproof run`. Its desktop and its request come as one line on standard input."""

import json
import os
import sys

import msgspec

from deskproof.core.errors import DeskproofError
from deskproof.guest.trial.recorder import record
from deskproof.guest.trial.request import TrialRequest


def main() -> int:
    if not (line := sys.stdin.buffer.readline()):
        return 0
    desktop, request = json.loads(line)
    os.environ.clear()
    os.environ.update(desktop)
    os.chdir(desktop["HOME"])
    try:
        record(msgspec.convert(request, TrialRequest))
    except DeskproofError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
