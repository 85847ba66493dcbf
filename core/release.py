"""The number of this release, also for the bundle and for copies of the source, which have no metadata."""

RELEASE = "0.2.0"
