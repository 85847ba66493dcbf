"""The adapters that ship with Deskproof."""
