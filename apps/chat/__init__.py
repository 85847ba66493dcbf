"""Harbour Chat: channels, threads and direct messages."""
