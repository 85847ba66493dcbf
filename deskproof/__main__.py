"""The executable `deskproof`."""

import sys
from pkgutil import resolve_name


def main() -> int:
    if sys.argv[1:2] == ["launch"]:
        resolve_name("deskproof.guest.launcher.children:start_early")()
    return int(resolve_name("deskproof.cli:main")())


if __name__ == "__main__":
    raise SystemExit(main())
