"""The script that PyInstaller freezes. It lies here, since beside it `apps/calendar` would hide the standard one."""

import sys

from deskproof.guest.cli.__main__ import main

sys.exit(main())
