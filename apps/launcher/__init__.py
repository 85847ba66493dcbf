"""Starts and stops the apps of a guest folder, and keeps the run's clock. No Qt."""
