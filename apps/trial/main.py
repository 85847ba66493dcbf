"""The recorder as a child of `deskproof run`. Its order comes on standard input, where no process list shows it."""

import json
import sys

import msgspec

from deskproof.apps.errors import DeskproofError
from deskproof.apps.trial.order import Order
from deskproof.apps.trial.recorder import record


def main() -> int:
    try:
        record(msgspec.convert(json.load(sys.stdin), Order))
    except DeskproofError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
