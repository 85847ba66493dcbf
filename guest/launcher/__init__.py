"""Starts and stops the apps of a guest folder."""
