"""The script that PyInstaller freezes. It lies here, since beside it `apps/calendar` would hide the standard one."""

import os
import sys

from deskproof.core.platform import leave_bundle
from deskproof.guest.launcher.children import start_early

leave_bundle(os.environ)
if sys.argv[1:2] == ["launch"]:
    start_early()

from deskproof.guest.cli.__main__ import main  # noqa: E402

sys.exit(main())
