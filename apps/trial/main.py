"""The recorder as a child of `deskproof run`. Its desktop and its order come as one line on standard input."""

import json
import os
import sys

import msgspec

from deskproof.apps.errors import DeskproofError
from deskproof.apps.trial.order import Order
from deskproof.apps.trial.recorder import record


def main() -> int:
    if not (line := sys.stdin.buffer.readline()):
        return 0
    desktop, order = json.loads(line)
    os.environ.clear()
    os.environ.update(desktop)
    os.chdir(desktop["HOME"])
    try:
        record(msgspec.convert(order, Order))
    except DeskproofError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
