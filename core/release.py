"""The number of this release. Asking the installed metadata would add half again to a `check`."""

RELEASE = "0.2.0"
