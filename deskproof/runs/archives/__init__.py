"""Runs in .tar, .tar.gz and .zip files, read in place. Nothing is written to disk."""
